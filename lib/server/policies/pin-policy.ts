import { canonicalJson } from "@/lib/ledger/canonical";
import { DEFAULT_POLICY } from "@/lib/policy/organisation-policy";
import { SYSTEM } from "../accounts/actor";
import { nowDate } from "../clock";
import type { Transaction } from "../db/client";

/** Stores the defaults as version 1 before anything refers to it, so that an upgrade cannot change what it meant. */
export async function pinPolicy(transaction: Transaction): Promise<void> {
  const version = { version: 1, status: "adopted", body: canonicalJson(DEFAULT_POLICY), reason: "The defaults" };
  await transaction.policy.createMany({
    data: { ...version, proposedBy: SYSTEM.id, createdAt: nowDate() },
    skipDuplicates: true,
  });
}
