import { Badge } from "@/app/_components";
import type { LogView } from "@/lib/server/logs/queries";

export function LogBadge({ log: { status, blocker } }: { log: LogView }) {
  if (status === "importing") return <Badge tone="info">Importing</Badge>;
  if (status === "failed") return <Badge tone="bad">Not imported</Badge>;
  return blocker ? <Badge tone="warn">Blocked</Badge> : <Badge tone="good">Ready</Badge>;
}
