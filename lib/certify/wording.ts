import { formatNumber } from "@/lib/format";
import { Refusal } from "@/lib/refusal";

/** The first few, and how many more there are. */
export function listed(names: string[], shown = 8): string {
  const more = names.length > shown ? `; and ${formatNumber(names.length - shown)} more` : "";
  return names.slice(0, shown).join("; ") + more;
}

export function contradiction(finding: string): Refusal {
  return new Refusal("invalid", `The log contradicts its logging policy: ${finding}`);
}

export function noOverlap(finding: string): Refusal {
  return new Refusal("invalid", `No overlap with the baseline: ${finding}`);
}

export function notEnoughData(finding: string): Refusal {
  return new Refusal("invalid", `Not enough data: ${finding}`);
}
