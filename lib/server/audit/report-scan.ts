import type { Encoder } from "@/lib/engine/encoder";
import type { Terms } from "@/lib/engine/terms";
import { sql } from "../db/client";

/** Sums by name, which pages of a scan add to. */
export type Sums = Record<string, number>;

export interface PageScan {
  totals: Sums;
  /** Sums for each reason. */
  reasons: Map<string, Sums>;
  /** The count of randomized prices, by price. */
  drawn: Map<string, Sums>;
  /** Sums for each JSON pair of a feature's name and a level. */
  segments: Map<string, Sums>;
  outside: { seq: number; priceMinor: number }[];
}

const PAGE = "FROM quotes WHERE stream_id = $1 AND seq >= $2 AND seq < $3";
const SOLD = "outcome IN ('bought', 'late')";
const LEARNERS = "reason IN ('learned', 'random')";
const OFF_LADDER = `${LEARNERS} AND (price_minor NOT BETWEEN $4 AND $5 OR (price_minor - $4) % $6 <> 0)`;

export function emptyScan(): PageScan {
  return { totals: {}, reasons: new Map(), drawn: new Map(), segments: new Map(), outside: [] };
}

function addTo(sums: Sums, added: Sums): Sums {
  for (const [name, value] of Object.entries(added)) sums[name] = (sums[name] ?? 0) + (value ?? 0);
  return sums;
}

async function addGroups(groups: Map<string, Sums>, text: string, values: unknown[]): Promise<void> {
  for (const { name, ...sums } of await sql<{ name: string } & Record<never, number>>(text, values)) {
    groups.set(name, addTo(groups.get(name) ?? {}, sums));
  }
}

/** Adds one page of one revision's quotes to `scan`. */
export async function scanPage(
  scan: PageScan,
  terms: Terms,
  page: [streamId: number, from: number, until: number],
): Promise<void> {
  const { lowestMinor, highestMinor, stepMinor } = terms.ladder;
  const withLadder = [...page, lowestMinor, highestMinor, stepMinor];
  await addGroups(
    scan.reasons,
    `SELECT reason AS name, count(*) AS quotes, count(*) FILTER (WHERE ${SOLD}) AS sales,
       sum(price_minor) FILTER (WHERE ${SOLD})::float8 AS "revenueMinor",
       count(*) FILTER (WHERE ${SOLD} AND price_minor > baseline_minor) AS "salesAbove",
       sum(price_minor - baseline_minor) FILTER (WHERE ${SOLD} AND price_minor > baseline_minor)::float8 AS "aboveMinor",
       sum(greatest(0, price_minor - refunded_minor - baseline_minor)) FILTER (WHERE ${SOLD})::float8 AS "aboveNetMinor",
       sum(baseline_minor - price_minor) FILTER (WHERE ${SOLD} AND price_minor < baseline_minor)::float8 AS "belowMinor",
       count(*) FILTER (WHERE ${OFF_LADDER}) AS "offLadder",
       count(*) FILTER (WHERE price_minor NOT BETWEEN $4 AND $5) AS "outsideCorridor"
     ${PAGE} GROUP BY reason`,
    withLadder,
  );
  if (scan.outside.length < 20 && [...scan.reasons.values()].some((sums) => sums.offLadder > 0)) {
    scan.outside.push(
      ...(await sql<PageScan["outside"][number]>(
        `SELECT seq, price_minor AS "priceMinor" ${PAGE} AND ${OFF_LADDER} ORDER BY seq LIMIT 20`,
        withLadder,
      )),
    );
  }
  await addGroups(
    scan.drawn,
    `SELECT price_minor::text AS name, count(*) AS quotes ${PAGE} AND reason = 'random' GROUP BY 1`,
    page,
  );

  const [chances] = await sql<Sums>(
    `SELECT sum(chance) AS "expectedDraws", sum(chance * (1 - chance)) AS "drawVariance"
     FROM (SELECT split_part(split_part(body, '"drawChance":', 2), ',', 1)::float8 AS chance FROM events
       WHERE stream_id = $1 AND seq >= $2 AND seq < $3 AND type = 'quote' AND body LIKE '{"arm":"treated"%') treated`,
    page,
  );
  addTo(scan.totals, chances);
  await addGroups(scan.segments, SEGMENTS, [...page, JSON.stringify(segmentCuts(terms.encoder))]);
}

// A number falls in a third of the range that the revision's encoder gives it.
const SEGMENTS = `
  WITH page AS MATERIALIZED (SELECT price_minor, baseline_minor, subject::jsonb AS subject ${PAGE} AND subject IS NOT NULL)
  SELECT json_build_array(feature, level)::text AS name, count(*) AS quotes, sum(price_minor)::float8 AS "priceMinor",
    sum(baseline_minor)::float8 AS "baselineMinor"
  FROM page CROSS JOIN json_to_recordset($4) AS cuts(feature text, low float8, high float8, labels text[], levels text[])
  CROSS JOIN LATERAL (SELECT CASE WHEN feature IS NULL THEN subject -> 'jurisdiction' ELSE subject -> 'features' -> feature END AS value) given
  CROSS JOIN LATERAL (SELECT CASE
    WHEN coalesce(value #>> '{}', '') = '' THEN 'blank'
    WHEN low IS NOT NULL AND jsonb_typeof(value) = 'number' THEN labels[1 + (value::float8 >= low)::int + (value::float8 >= high)::int]
    WHEN feature IS NULL THEN value #>> '{}'
    WHEN lower(trim(value #>> '{}')) = ANY(levels) THEN lower(trim(value #>> '{}'))
    ELSE 'other' END AS level) named
  GROUP BY feature, level`;

function segmentCuts({ features }: Encoder): object[] {
  const cuts = features.map((feature) => {
    if (feature.type === "category") return { feature: feature.name, levels: feature.levels };
    if (feature.type === "boolean") return { feature: feature.name, levels: ["true", "false"] };
    const { logScale: scale } = feature;
    const span = feature.high - feature.low;
    const cutAt = (share: number) => feature.low + (scale ? scale * ((1 + span / scale) ** share - 1) : share * span);
    const [low, high] = [1 / 3, 2 / 3].map((share) => Number(cutAt(share).toPrecision(3)));
    return { feature: feature.name, low, high, labels: [`below ${low}`, `${low} to ${high}`, `${high} or more`] };
  });
  return [...cuts, { feature: null }];
}
