import { resolveSchema } from "@/lib/server/openapi/document";

const AWKWARD_TEXT = [
  ...[
    "",
    " ",
    "null",
    "0",
    "-1",
    "1e400",
    "__proto__",
    "constructor",
    "toString",
    "'; --",
    '"',
    "\\",
    "%",
    "{a,b}",
    "$1",
  ],
  ...["<script>", "=1+1", "../..", "a\nb", "\u202e", "😀", "\0", "\ud800", "x".repeat(300), "é".repeat(5_000)],
  ...["0000-01-01", "9999-12-31", "2027-02-30", "0000-01-01T00:00:00Z", "9999-12-31T23:59:59.999Z", "Mars/Olympus"],
  ...["q_0_0", "q_999999999_999999999999999", "00000000-0000-4000-8000-000000000000"],
];
const AWKWARD_NUMBERS = [0, -1, 1, 0.5, 5e-324, 1e-30, 2 ** 31, 2 ** 32, 1e12, 9e15, 2 ** 53, 5e19, 1e308, -1e308];
const AWKWARD = [...AWKWARD_TEXT, ...AWKWARD_NUMBERS, null, true, [], {}, [[]], [null], { toString: 1, length: 1e9 }];

/**
 * Makes values from an OpenAPI document's schemas. Most are valid and use `known` values by their field's name, so that
 * requests get past validation and reach real rows. Some sit on a limit, and a few are of the wrong kind altogether.
 */
export function schemaValues(document, known: Record<string, unknown[]>, random: () => number) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const repeat = (count, make) => Array.from({ length: count }, make);

  function number({ type, minimum, maximum, exclusiveMinimum, exclusiveMaximum }, wildness) {
    const [low, high] = [minimum ?? exclusiveMinimum ?? -1e308, maximum ?? exclusiveMaximum ?? 1e308];
    const edges = [low, high, ...AWKWARD_NUMBERS.filter((edge) => edge >= low && edge <= high)];
    if (random() < 3 * wildness) return pick(edges);
    const start = Math.max(low, 0);
    const plain = start + random() * Math.min(high - start, pick([3, 100, 5_000]));
    return type === "integer" ? Math.ceil(plain) : plain;
  }

  function text({ format, maxLength }, wildness) {
    if (random() < 3 * wildness) return pick([...AWKWARD_TEXT, "é".repeat(maxLength ?? 1)]);
    const moment = new Date(Date.now() + (random() - 0.5) * 1e9).toISOString();
    const word = `text-${Math.floor(random() * 1e4)}`;
    return (
      { "date-time": moment, date: moment.slice(0, 10), uuid: "00000000-0000-4000-8000-000000000000" }[format] ?? word
    );
  }

  function value(given, name: string, wildness: number) {
    const schema = resolveSchema(document, given);
    if (random() < wildness / 2) return pick(AWKWARD);
    if (Object.hasOwn(known, name) && random() > 2 * wildness) return pick(known[name]);
    if (schema.const !== undefined) return schema.const;
    if (schema.enum) return pick(schema.enum);
    const choices = schema.anyOf ?? schema.oneOf ?? schema.allOf;
    if (choices) return value(pick(choices), name, wildness);
    const type = pick([schema.type].flat());
    if (type === "string") return text(schema, wildness);
    if (type === "integer" || type === "number") return number({ ...schema, type }, wildness);
    if (type === "boolean") return random() < 0.5;
    if (type === "null") return null;
    if (type === "array")
      return repeat((schema.minItems ?? 0) + pick([0, 1, 2]), () => value(schema.items ?? {}, "", wildness));
    if (type !== "object") return pick(AWKWARD);
    if (!schema.properties) {
      return Object.fromEntries(
        repeat(2, () => [text({}, wildness), value(schema.additionalProperties ?? {}, "", wildness)]),
      );
    }
    const optionalShare = pick([0.1, 0.5]);
    const present = Object.entries(schema.properties).filter(
      ([field]) => schema.required?.includes(field) || random() < (Object.hasOwn(known, field) ? 0.8 : optionalShare),
    );
    return Object.fromEntries(present.map(([field, part]) => [field, value(part, field, wildness)]));
  }

  /** A real file with a few bytes replaced, and sometimes cut short. */
  function damage(file: string, wildness: number) {
    const bytes = Buffer.from(file);
    repeat(wildness * 50, () => (bytes[Math.floor(random() * bytes.length)] = random() * 256));
    return random() < 2 * wildness ? bytes.subarray(0, random() ** 4 * bytes.length) : bytes;
  }

  return { value, damage, pick };
}
