import { formatCount } from "@/lib/format";
import type { SchemaField } from "@/lib/server/openapi/schema-fields";

export function FieldList({ fields }: { fields: SchemaField[] }) {
  return (
    <ul className="divide-y">
      {fields.map(({ name, type, required, description, rules, fields: inner }, index) => (
        <li key={index} className="py-2 first:pt-0 last:pb-0">
          <div className="flex flex-wrap items-baseline gap-x-2">
            <span className="font-mono text-xs font-semibold">{name}</span>
            <span className="text-xs text-muted">{required ? type : `${type}, optional`}</span>
          </div>
          {description && <p>{description}</p>}
          {rules.length > 0 && <p className="text-xs text-muted">{rules.join(" · ")}</p>}
          {inner.length > 0 && (
            <details>
              <summary className="w-fit cursor-pointer py-1 text-xs text-accent">
                {formatCount(inner.length, inner[0].name === "either" ? "form" : "field")}
              </summary>
              <div className="mt-1 border-l pl-3">
                <FieldList fields={inner} />
              </div>
            </details>
          )}
        </li>
      ))}
    </ul>
  );
}
