import type { Counters } from "@/lib/engine/counters";
import type { Terms } from "@/lib/engine/terms";
import { tallyReviews, type ReviewKind, type RevisionKind } from "@/lib/policy/approval";
import type { GateFacts } from "@/lib/policy/gates/gate";
import { runGates } from "@/lib/policy/gates/run-gates";
import { launchState, type LaunchStatus } from "@/lib/policy/launch-state";
import { Refusal } from "@/lib/refusal";
import { now } from "../clock";
import type { Transaction } from "../db/client";
import type { Prisma } from "../db/generated/client";
import { staleSince } from "../monitoring/stale-alarms";
import { readPolicy } from "../policies/queries";
import { productView } from "../products/queries";
import { engineFreeze, freezesAhead } from "../restrictions/queries";
import { peopleWho } from "./people";

const WITH_HISTORY = {
  product: { include: { deployment: { include: { stream: true } } } },
  revisions: { orderBy: { number: "asc" }, omit: { warmStart: true, analysis: true, drawNonce: true } },
  reviews: { orderBy: { seq: "asc" } },
} satisfies Prisma.LaunchInclude;
type LaunchRow = Prisma.LaunchGetPayload<{ include: typeof WITH_HISTORY }>;

async function readSurroundings(client: Transaction, rows: LaunchRow[]) {
  const productId = { in: rows.map((row) => row.productId) };
  const certificateIds = rows.map((row) => row.revisions[row.revisions.length - 1].certificateId);
  const holders = await peopleWho(client);
  return {
    ...(await readPolicy(client)),
    reviewerIds: holders("launches.review"),
    accepterIds: holders("launches.start"),
    freezes: await freezesAhead(client, productId.in),
    staleSince: await staleSince(client, productId.in),
    waivers: await client.waiver.findMany({ where: { certificateId: { in: certificateIds } }, orderBy: { id: "asc" } }),
    halts: await client.launch.groupBy({
      by: ["productId"],
      where: { productId, status: { in: ["stopped", "retired"] } },
      _max: { endedSeq: true },
    }),
  };
}

function assess(row: LaunchRow, around: Awaited<ReturnType<typeof readSurroundings>>, atMs: number) {
  const { deployment, ...productRow } = row.product;
  const product = productView(productRow);
  const counters: Counters | null = deployment && JSON.parse(deployment.stream.counters);
  const revisions = row.revisions.map((one) => ({
    ...one,
    kind: one.kind as RevisionKind,
    terms: JSON.parse(one.terms) as Terms,
  }));
  const reviews = row.reviews.map((review) => ({ ...review, kind: review.kind as ReviewKind }));
  const revision = revisions[revisions.length - 1];
  const status = (row.status === "open" && row.expiresAt.getTime() <= atMs ? "expired" : row.status) as LaunchStatus;

  const facts: GateFacts = {
    terms: revision.terms,
    evidence: JSON.parse(revision.evidence),
    atMs,
    started: row.startedAt !== null,
    policy: around.policy,
    policyVersion: around.policyVersion,
    product,
    staleAtMs: around.staleSince.get(product.id) ?? null,
    freezes: around.freezes.filter((freeze) => freeze.productId === product.id).map(engineFreeze),
    promises: counters?.promises ?? [],
  };
  const waivers = around.waivers.filter((waiver) => waiver.certificateId === revision.certificateId);
  const granted = waivers.filter((waiver) => waiver.status === "granted");
  const gates = runGates(
    facts,
    granted.map((waiver) => ({ ...waiver, expiresAtMs: waiver.expiresAt.getTime() })),
  );

  // Once a launch is no longer open, its reviews are history, and a later change of role or stop does not undo them.
  const everyone = reviews.map((review) => review.userId);
  const haltedSeq = around.halts.find((halt) => halt.productId === product.id)?._max.endedSeq ?? -1;
  const standing =
    status === "open" ? { ...around, haltedSeq } : { reviewerIds: everyone, accepterIds: everyone, haltedSeq: -1 };
  const tally = tallyReviews({ ...standing, revisions, reviews, quorum: around.policy.quorum });
  return {
    ...row,
    ...{ product, revisions, revision, reviews, status, facts, gates, waivers, tally },
    state: launchState(status, gates, tally),
    reviewerIds: around.reviewerIds,
    deployment: deployment && counters && { streamId: deployment.streamId, counters },
  };
}
export type AssessedLaunch = ReturnType<typeof assess>;

/** Launches with their gates run and their reviews counted as of now, newest first, in a fixed number of statements. */
export async function assessLaunches(client: Transaction, where: Prisma.LaunchWhereInput, take?: number) {
  const rows = await client.launch.findMany({ where, take, orderBy: { id: "desc" }, include: WITH_HISTORY });
  if (rows.length === 0) return [];
  const around = await readSurroundings(client, rows);
  return rows.map((row) => assess(row, around, now()));
}

/** With a hash, refuses unless that is the latest revision, so that nobody acts on terms they have not seen. */
export async function assessLaunch(client: Transaction, id: string, revisionHash?: string): Promise<AssessedLaunch> {
  const [launch] = await assessLaunches(client, { id });
  if (!launch) throw new Refusal("not-found", "There is no such launch");
  if (revisionHash !== undefined && revisionHash !== launch.revision.hash) {
    throw new Refusal(
      "conflict",
      `The launch has changed, and is now at revision ${launch.revision.number}. Read that one first`,
    );
  }
  return launch;
}
