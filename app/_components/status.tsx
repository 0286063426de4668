import {
  RiAlertFill,
  RiCheckboxBlankCircleLine,
  RiCheckboxCircleFill,
  RiCloseCircleFill,
  RiInboxLine,
  RiInformationFill,
} from "@remixicon/react";
import type { ReactNode } from "react";

/** Each tone has its own shape, so that colour is never the only signal. */
const TONES = {
  neutral: { Icon: RiCheckboxBlankCircleLine, fill: "bg-subtle", text: "text-muted" },
  info: { Icon: RiInformationFill, fill: "bg-accent-soft", text: "text-accent" },
  good: { Icon: RiCheckboxCircleFill, fill: "bg-good-soft", text: "text-good" },
  warn: { Icon: RiAlertFill, fill: "bg-warn-soft", text: "text-warn" },
  bad: { Icon: RiCloseCircleFill, fill: "bg-bad-soft", text: "text-bad" },
};
export type Tone = keyof typeof TONES;

export const BADGE_SHAPE =
  "inline-flex items-center gap-1 whitespace-nowrap rounded-md px-1.5 py-0.5 align-middle text-xs font-medium [&>svg]:size-3.5 [&>svg]:shrink-0";

/** `icon={false}` makes a plain tag. */
export function Badge({ tone = "neutral", icon, children }: { tone?: Tone; icon?: ReactNode; children: ReactNode }) {
  const { Icon, fill, text } = TONES[tone];
  return (
    <span className={`${BADGE_SHAPE} ${fill} ${text}`}>
      {icon ?? <Icon aria-hidden />}
      {children}
    </span>
  );
}

interface MessageProps {
  title?: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}

export function Callout({ tone = "info", title, action, children }: MessageProps & { tone?: Tone }) {
  const { Icon, fill, text } = TONES[tone];
  return (
    <div className={`flex break-inside-avoid flex-wrap items-center gap-x-2.5 gap-y-2 rounded-lg px-4 py-3 ${fill}`}>
      <div className="flex min-w-0 flex-1 basis-56 gap-2.5">
        <Icon aria-hidden className={`mt-0.5 size-4 shrink-0 ${text}`} />
        <div className="min-w-0 flex-1 space-y-1">
          {title && <p className={`font-semibold ${text}`}>{title}</p>}
          {children && <div>{children}</div>}
        </div>
      </div>
      {action}
    </div>
  );
}

/** Says why there is nothing here, and offers the next step. */
export function EmptyState({ title, icon, action, children }: MessageProps & { icon?: ReactNode }) {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center px-4 py-12 text-center">
      <div aria-hidden className="mb-3 rounded-lg bg-subtle p-2.5 text-muted [&>svg]:size-5">
        {icon ?? <RiInboxLine />}
      </div>
      <p className="font-semibold">{title}</p>
      {children && <div className="mt-1 text-muted">{children}</div>}
      {action && <div className="mt-4 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}
