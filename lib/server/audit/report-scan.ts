import type { Terms } from "@/lib/engine/terms";
import { sql } from "../db/client";
import { readSegmentSums } from "./segment-sums";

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

function addGroups(groups: Map<string, Sums>, rows: { name: string }[]): void {
  for (const { name, ...sums } of rows) groups.set(name, addTo(groups.get(name) ?? {}, sums));
}

/** Adds one page of one revision's quotes to `scan`. */
export async function scanPage(
  scan: PageScan,
  terms: Terms,
  page: [streamId: number, from: number, until: number],
): Promise<void> {
  const { lowestMinor, highestMinor, stepMinor } = terms.ladder;
  const withLadder = [...page, lowestMinor, highestMinor, stepMinor];
  addGroups(
    scan.reasons,
    await sql(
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
    ),
  );
  if (scan.outside.length < 20 && [...scan.reasons.values()].some((sums) => sums.offLadder > 0)) {
    scan.outside.push(
      ...(await sql<PageScan["outside"][number]>(
        `SELECT seq, price_minor AS "priceMinor" ${PAGE} AND ${OFF_LADDER} ORDER BY seq LIMIT 20`,
        withLadder,
      )),
    );
  }
  addGroups(
    scan.drawn,
    await sql(`SELECT price_minor::text AS name, count(*) AS quotes ${PAGE} AND reason = 'random' GROUP BY 1`, page),
  );

  const [chances] = await sql<Sums>(
    `SELECT sum(chance) AS "expectedDraws", sum(chance * (1 - chance)) AS "drawVariance"
     FROM (SELECT split_part(split_part(body, '"drawChance":', 2), ',', 1)::float8 AS chance FROM events
       WHERE stream_id = $1 AND seq >= $2 AND seq < $3 AND type = 'quote' AND body LIKE '{"arm":"treated"%') treated`,
    page,
  );
  addTo(scan.totals, chances);
  addGroups(scan.segments, await readSegmentSums(terms.encoder, page));
}
