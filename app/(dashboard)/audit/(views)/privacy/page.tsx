import { Callout } from "@/app/_components";
import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { formatCount } from "@/lib/format";
import { can } from "@/lib/server/accounts/actor";
import { HoldSection } from "./hold-section";
import { RetentionSection } from "./retention-section";

export const metadata = { title: "Customer data" };

export default async function PrivacyPage({ searchParams }: { searchParams: SearchParams }) {
  const actor = await requireActor("audit.read");
  const { erasedQuotes, erasedRows } = await readFilters(searchParams);
  return (
    <>
      {erasedQuotes ? (
        <div role="status">
          <Callout tone="good" title="The customer was erased">
            Their data is gone from {formatCount(Number(erasedQuotes), "quote")} and{" "}
            {formatCount(Number(erasedRows), "log record")}. Every proof still verifies.
          </Callout>
        </div>
      ) : (
        <Callout title="To export or erase one customer, find them by their id above">
          Erasure removes their ids and inputs from quotes and imported logs. The prices stay, and every proof still
          verifies, but theirs can no longer be replayed.
        </Callout>
      )}
      <RetentionSection mayChange={can(actor, "installation.manage")} />
      <HoldSection actor={actor} />
    </>
  );
}
