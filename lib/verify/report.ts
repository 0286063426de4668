import { z } from "zod";
import { Refusal } from "@/lib/refusal";

const count = z.int();

export const tallySchema = z.object({
  events: count,
  checkpoints: count,
  /** Older checkpoints that the export was shown to extend. */
  olderCheckpoints: count,
  /** Starts matched to an approved revision. */
  starts: count,
  pricesReplayed: count,
  drawsChecked: count,
  /** Admissions to the learner that the independent floor arithmetic agreed with. */
  admissions: count,
  /** Not checked: the customer's data is erased, so the budget step replays but the price does not. */
  pricesErased: count,
  /** Not checked: the day's key is not yet revealed. */
  drawsUnrevealed: count,
  /** Not checked: older checkpoints of deployments that this export does not cover. */
  olderCheckpointsUncovered: count,
});
export type Tally = z.infer<typeof tallySchema>;

export const failureSchema = z.object({
  message: z.string(),
  line: count.nullable(),
  stream: count.nullable(),
  seq: count.nullable(),
});
export type Failure = z.infer<typeof failureSchema>;

const streamSummarySchema = z.object({
  id: count,
  product: z.string().nullable(),
  size: count,
  checkpoint: z.string(),
  /** Promises whose settled revenue fell below the floor. The record of one can be true, so it is no failure. */
  brokenPromises: count,
  /** The hash of the replayed counters, or null for governance. */
  countersHash: z.string().nullable(),
});
export type StreamSummary = z.infer<typeof streamSummarySchema>;

export const reportSchema = z.object({
  ok: z.boolean(),
  failure: failureSchema.nullable(),
  tally: tallySchema,
  streams: z.array(streamSummarySchema),
  /** The key that sealed the export. After a rotation it is not the one given. */
  currentKey: z.string().nullable(),
});
export type Report = z.infer<typeof reportSchema>;

export function emptyTally(): Tally {
  return tallySchema.parse(Object.fromEntries(tallySchema.keyof().options.map((name) => [name, 0])));
}

/** Stops the verification. The reader adds the line and the event, unless `seq` names an earlier one. */
export function fail(message: string, seq?: number): never {
  throw Object.assign(new Refusal("invalid", message), { seq });
}

export function describeFailure({ message, line, stream, seq }: Failure): string {
  const where = [
    stream === null ? "" : seq === null ? `stream ${stream}` : `event ${seq} of stream ${stream}`,
    line === null ? "" : `line ${line}`,
  ].filter(Boolean);
  return where.length === 0 ? message : `At ${where.join(", ")}: ${message}`;
}

/** The tally in words, for the command line and the dashboard alike. */
export function describeTally(tally: Tally): { checked: [string, number][]; unchecked: [string, number][] } {
  return {
    checked: [
      ["Events in signed checkpoints", tally.events],
      ["Checkpoint signatures", tally.checkpoints],
      ["Older checkpoints extended", tally.olderCheckpoints],
      ["Starts of an approved revision", tally.starts],
      ["Prices replayed", tally.pricesReplayed],
      ["Draws recomputed", tally.drawsChecked],
      ["Admissions within the reserve", tally.admissions],
    ],
    unchecked: [
      ["Prices whose customer data is erased", tally.pricesErased],
      ["Draws whose key is not yet revealed", tally.drawsUnrevealed],
      ["Older checkpoints of other deployments", tally.olderCheckpointsUncovered],
    ],
  };
}
