import { ActionForm, Section, TextArea, Time } from "@/app/_components";
import type { TimelineEntry } from "@/lib/server/launches/read-timeline";
import { whyNotReview } from "@/lib/server/launches/review-launch";
import { comment } from "./actions";
import { asShown, type LaunchProps } from "./launch-props";

export function Timeline({ actor, launch, names, entries }: LaunchProps & { entries: TimelineEntry[] }) {
  return (
    <Section title="Timeline">
      <ol className="space-y-4 border-l pl-4">
        {entries.map((entry) => (
          <li key={entry.seq} className="relative space-y-1">
            <span aria-hidden className="absolute -left-[1.28rem] top-1.5 size-2 rounded-full bg-line-strong" />
            <p>
              <span className="font-medium">{names[entry.actorId]}</span> {entry.deed}
            </p>
            {entry.text && <p className="whitespace-pre-wrap rounded-md bg-subtle px-3 py-2">{entry.text}</p>}
            <p className="text-xs text-muted">
              <Time at={entry.atMs} />
              {entry.sharedAccess && ". One of the two people set up or reset the other's sign-in."}
            </p>
          </li>
        ))}
      </ol>
      {whyNotReview(actor, launch, "commented") === null && (
        <ActionForm action={comment} hidden={asShown(launch)} submit="Comment" variant="secondary" small reset>
          <TextArea name="text" label="Add a comment" rows={2} required />
        </ActionForm>
      )}
    </Section>
  );
}
