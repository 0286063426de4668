import { liveCell, type Encoder, type FeatureEncoder } from "@/lib/engine/encoder";
import type { FeatureValue } from "@/lib/engine/features";
import { sql } from "../db/client";

interface Group {
  /** Null for the jurisdiction. */
  name: string | null;
  third: number | null;
  value: FeatureValue;
  quotes: number;
  priceMinor: number;
  baselineMinor: number;
}

// JSON numbers are grouped by their third, since nearly all differ. Other values come back as sent, for the engine to read.
const GROUPS = `
  WITH page AS MATERIALIZED (SELECT price_minor, baseline_minor, subject::jsonb AS subject FROM quotes
    WHERE stream_id = $1 AND seq >= $2 AND seq < $3 AND subject IS NOT NULL)
  SELECT name, third, CASE WHEN third IS NULL THEN sent END AS value, count(*) AS quotes,
    sum(price_minor)::float8 AS "priceMinor", sum(baseline_minor)::float8 AS "baselineMinor"
  FROM page, json_to_recordset($4) AS inputs(name text, low float8, high float8),
    LATERAL (SELECT CASE WHEN name IS NULL THEN subject -> 'jurisdiction' ELSE subject -> 'features' -> name END AS sent) given,
    LATERAL (SELECT CASE WHEN jsonb_typeof(sent) = 'number' THEN (sent::float8 >= low)::int + (sent::float8 >= high)::int END AS third) cut
  GROUP BY 1, 2, 3`;

/** One page of quotes, summed for each input. A `name` is the JSON pair of a feature and a level, and may repeat. */
export async function readSegmentSums({ features }: Encoder, page: [streamId: number, from: number, until: number]) {
  const inputs = features.map((feature) => ({
    name: feature.name,
    ...(feature.type === "number" && thirdsOf(feature)),
  }));
  const groups = await sql<Group>(GROUPS, [...page, JSON.stringify([...inputs, { name: null }])]);
  return groups.map(({ name, third, value, ...sums }) => {
    const feature = features.find((each) => each.name === name);
    return { name: JSON.stringify([name, feature ? levelOf(feature, value, third) : (value ?? "blank")]), ...sums };
  });
}

/** Parts the range that the revision's encoder gives a number into three. */
function thirdsOf({ low: least, high: most, logScale: scale }: Extract<FeatureEncoder, { type: "number" }>) {
  const span = most - least;
  const cutAt = (share: number) => least + (scale ? scale * ((1 + span / scale) ** share - 1) : share * span);
  const [low, high] = [1 / 3, 2 / 3].map((share) => Number(cutAt(share).toPrecision(3)));
  return { low, high };
}

function levelOf(feature: FeatureEncoder, value: FeatureValue, third: number | null): string {
  const cell = third === null ? liveCell(feature, value) : 0;
  if (cell === undefined) return "other";
  if (Number.isNaN(cell)) return "blank";
  if (feature.type === "boolean") return String(cell === 1);
  if (feature.type === "category") return feature.levels[cell] ?? "other";
  const { low, high } = thirdsOf(feature);
  const labels = [`below ${low}`, `${low} to ${high}`, `${high} or more`];
  return labels[third ?? [low, high].filter((cut) => cell >= Math.fround(cut)).length];
}
