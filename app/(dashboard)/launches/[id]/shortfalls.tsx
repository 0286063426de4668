import { Section, Table, Time } from "@/app/_components";
import { headroomMinor } from "@/lib/engine/budget";
import { formatMoney, formatNumber } from "@/lib/format";
import { carriedPromise, shortfallMinor } from "@/lib/policy/exposure";
import { percent } from "@/lib/policy/wording";
import type { AssessedLaunch } from "@/lib/server/launches/assess-launches";

export function Shortfalls({ launch }: { launch: AssessedLaunch }) {
  const { promises, terms } = launch.facts;
  if (promises.length === 0) return null;
  const money = (minor: number) => formatMoney(minor, terms.currency);
  const carried = carriedPromise(promises, terms);
  return (
    <Section
      title="Earlier promises"
      description={
        carried
          ? `With the same certificate and β, this launch gets no new allowance. It carries on the last budget, which stands at ${money(headroomMinor(carried.first))}.`
          : "This launch makes a new promise with a new allowance. A shortfall is how much of an earlier allowance was spent."
      }
      flush
    >
      <Table
        label="Earlier promises"
        rows={promises.toReversed()}
        columns={[
          { header: "Made", cell: (promise) => <Time at={promise.startedAtMs} style="date" /> },
          { header: "Slack β", numeric: true, cell: (promise) => percent(promise.beta) },
          {
            header: "Offers settled",
            numeric: true,
            cell: ({ first, later }) => formatNumber(first.settled + later.settled),
          },
          { header: "Allowance", numeric: true, cell: (promise) => money(promise.first.allowanceMinor) },
          { header: "Shortfall", numeric: true, cell: (promise) => money(shortfallMinor(promise)) },
          { header: "Floor", cell: (promise) => (promise.first.lowestHeadroomMinor < 0 ? "Broken" : "Held") },
        ]}
      />
    </Section>
  );
}
