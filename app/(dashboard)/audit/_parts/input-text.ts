import type { FeatureValue } from "@/lib/engine/features";

export function inputText(value: FeatureValue | undefined): string {
  if (value === null || value === undefined || value === "") return "Blank";
  return typeof value === "boolean" ? (value ? "Yes" : "No") : String(value);
}
