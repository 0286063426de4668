import { Badge, Button } from "@/app/_components";
import type { ChecklistItem, Suggestion } from "@/lib/simulate/tuning-checklist";

export function Checklist({
  items,
  onSuggest,
}: {
  items: ChecklistItem[];
  onSuggest?: (suggestion: Suggestion) => void;
}) {
  return (
    <ol className="divide-y">
      {items.map(({ title, passed, finding, advice, suggestion }) => (
        <li key={title} className="flex flex-wrap items-start gap-x-4 gap-y-2 px-4 py-3 sm:px-5">
          <div className="w-40 space-y-1">
            <h3 className="font-medium">{title}</h3>
            <Badge tone={passed ? "good" : "warn"}>{passed ? "Sound" : "Look at this"}</Badge>
          </div>
          <div className="min-w-56 flex-1">
            <p>{finding}</p>
            <p className="text-muted">{advice}</p>
          </div>
          {onSuggest && suggestion && (
            <Button small onClick={() => onSuggest(suggestion)}>
              Use this {suggestion.beta === undefined ? "step" : "β"}
            </Button>
          )}
        </li>
      ))}
    </ol>
  );
}
