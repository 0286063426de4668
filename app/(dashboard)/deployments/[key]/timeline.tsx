import { Section, TextLink } from "@/app/_components";
import { formatTime } from "@/lib/format";
import { can, type Actor } from "@/lib/server/accounts/actor";
import { ExcludeDialog } from "../../_monitoring/exclude-dialog";
import type { View } from "./view";

export function Timeline({ view, actor }: { view: View; actor: Actor }) {
  const { product, timeZone, report } = view;
  const time = (atMs: number) => formatTime(atMs, timeZone);
  return (
    <Section
      flush
      title="Timeline"
      actions={
        <>
          <TextLink href={`/alerts?status=resolved&product=${product.key}`} className="mr-2">
            Past alerts
          </TextLink>
          {can(actor, "deployments.maintain") && <ExcludeDialog productKey={product.key} timeZone={timeZone} />}
        </>
      }
    >
      <ol aria-label="Timeline" tabIndex={0} className="max-h-80 divide-y overflow-y-auto -outline-offset-2">
        {report.marks.length === 0 && (
          <li className="p-5 text-muted">Nothing was started, ramped or stopped in this range.</li>
        )}
        {report.marks.toReversed().map(({ seq, atMs, label, actor: name, cause, excluded }) => (
          <li key={seq} className="px-4 py-2.5 sm:px-5">
            <div className="flex flex-wrap items-baseline justify-between gap-x-4">
              <span>
                <span className="font-medium">{label}</span> by {name}
              </span>
              <span className="text-xs tabular-nums text-muted">{time(atMs)}</span>
            </div>
            {excluded && <p className="text-muted">{`${time(excluded.fromMs)} to ${time(excluded.untilMs)}`}</p>}
            {cause && <p className="text-muted">{cause}</p>}
          </li>
        ))}
      </ol>
    </Section>
  );
}
