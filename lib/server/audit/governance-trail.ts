import { z } from "zod";
import { dayRange } from "@/lib/day-range";
import { GOVERNANCE_STREAM_ID, type GovernanceEvent } from "@/lib/ledger/governance-event";
import { SYSTEM } from "../accounts/actor";
import { actorNames } from "../accounts/queries";
import { db, sql } from "../db/client";
import { periodSchema } from "./quote-filters";

/** One page reads at most this many events. */
const SCAN_EVENTS = 20_000;

export const governanceFiltersSchema = periodSchema.extend({
  kind: z.string().max(100).optional().describe("The noun of the event's type, such as launch, or a whole type"),
  actor: z.string().max(100).optional().describe("The id of a person or key"),
  about: z.string().max(200).optional().describe("Text that the event holds, such as a product's key or a launch's id"),
});
export type GovernanceFilters = z.infer<typeof governanceFiltersSchema>;

export interface GovernanceRow extends GovernanceEvent {
  actorName: string;
  /** When the subject is a person or a key. */
  subjectName?: string;
}

/** Newest first. `next` is the `before` of the following page. */
export async function listGovernance(
  filters: GovernanceFilters,
  { before, limit = 50 }: { before?: number; limit?: number } = {},
): Promise<{ events: GovernanceRow[]; next: number | null }> {
  const { fromMs, untilMs } = dayRange(filters, filters.timeZone);
  const [{ size }] = await sql<{ size: number }>("SELECT size FROM streams WHERE id = $1", [GOVERNANCE_STREAM_ID]);
  const high = Math.min(size, before ?? size);
  const low = Math.max(0, high - SCAN_EVENTS);
  // Keys are in canonical order, so the first "atMs" is the event's own.
  const atMs = `split_part(split_part(body, '"atMs":', 2), ',', 1)::bigint`;
  const rows = await sql<{ body: string }>(
    `SELECT body FROM events WHERE stream_id = $1 AND seq >= $2 AND seq < $3
       AND ($4::text IS NULL OR type = $4 OR starts_with(type, $4 || '.'))
       AND ($5::text IS NULL OR starts_with(body, $5)) AND ($6::text IS NULL OR strpos(body, $6) > 0)
       AND ($7::bigint IS NULL OR ${atMs} >= $7) AND ($8::bigint IS NULL OR ${atMs} < $8)
     ORDER BY seq DESC LIMIT ${limit + 1}`,
    [
      GOVERNANCE_STREAM_ID,
      low,
      high,
      filters.kind,
      filters.actor && `{"actor":{"id":${JSON.stringify(filters.actor)}`,
      filters.about,
      fromMs,
      untilMs,
    ],
  );
  const events = await withNames(rows.slice(0, limit));
  return {
    events,
    next: rows.length > limit ? events[limit - 1].seq : low > 0 ? low : null,
  };
}

/** Every page of `listGovernance`. */
export async function* governancePages(filters: GovernanceFilters): AsyncGenerator<GovernanceRow[]> {
  for (let before: number | null | undefined; before !== null;) {
    const { events, next } = await listGovernance(filters, { before, limit: 1_000 });
    yield events;
    before = next;
  }
}

/** The nouns that have occurred, found by skipping through the index on type. */
export async function listGovernanceKinds(): Promise<string[]> {
  const rare = `stream_id = ${GOVERNANCE_STREAM_ID} AND type NOT IN ('quote', 'outcome', 'settled')`;
  const rows = await sql<{ kind: string }>(
    `WITH RECURSIVE types(name) AS (
       SELECT min(type) FROM events WHERE ${rare}
       UNION ALL SELECT (SELECT min(type) FROM events WHERE ${rare} AND type > name) FROM types WHERE name IS NOT NULL)
     SELECT DISTINCT split_part(name, '.', 1) AS kind FROM types WHERE name IS NOT NULL ORDER BY kind`,
  );
  return rows.map(({ kind }) => kind);
}

/** Everyone who can have acted, as pairs of id and name. */
export async function listActors(): Promise<[string, string][]> {
  const select = { id: true };
  const actors = [SYSTEM, ...(await db().user.findMany({ select })), ...(await db().apiKey.findMany({ select }))];
  return Object.entries(await actorNames(actors.map(({ id }) => id))).sort((a, b) => a[1].localeCompare(b[1]));
}

export async function withNames(rows: { body: string }[]): Promise<GovernanceRow[]> {
  const events = rows.map(({ body }): GovernanceEvent => JSON.parse(body));
  const subjectIds = events.map(({ subject }) => subject.slice(subject.indexOf(":") + 1));
  const names = await actorNames([...events.map((event) => event.actor.id), ...subjectIds]);
  return events.map((event, place) => {
    const id = subjectIds[place];
    return { ...event, actorName: names[event.actor.id], subjectName: names[id] === id ? undefined : names[id] };
  });
}
