import { Refusal } from "@/lib/refusal";
import { isStorable } from "@/lib/server/api/read-json";

type Fields = Record<string, unknown>;

/** A form as an object. Blank fields are left out, `a.b` nests, and `a[]` collects a list. */
export function readForm(form: FormData): Fields {
  const fields: Fields = Object.create(null);
  for (const [name, entry] of form) {
    if (name.startsWith("$ACTION") || (typeof entry === "string" ? entry.trim() === "" : entry.name === "")) continue;
    const field = name.replace(/\[\]$/, "");
    if (typeof entry === "string" && !isStorable(entry))
      throw new Refusal("invalid", "Remove the NUL character", field);
    const value = typeof entry === "string" ? entry.replaceAll("\r\n", "\n") : entry;
    const path = field.split(".");
    const last = path.pop() as string;
    const group = path.reduce(enter, fields);
    group[last] = field === name ? value : [group[last] ?? [], value].flat();
  }
  return fields;
}

function enter(group: Fields, name: string): Fields {
  // With no prototype, a field named __proto__ is only a field.
  const inner = (group[name] ??= Object.create(null));
  if (Object.getPrototypeOf(inner) !== null) throw new Refusal("malformed", `${name} is both a field and a group`);
  return inner as Fields;
}
