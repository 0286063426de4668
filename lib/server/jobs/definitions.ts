export interface JobContext {
  id: string;
  /** Cheap to call often: it is saved with the next renewal of the lease. */
  progress(share: number, note?: string): void;
}

/**
 * What a feature does in the background. A job or a routine can be cut off at any point and run again,
 * so each must be safe to repeat. A job that throws a `Refusal` fails at once, with that message.
 */
export interface Background {
  /** By type. Input and result are JSON. */
  jobs?: Record<string, (input: never, job: JobContext) => Promise<unknown>>;
  /** By name. One instance at a time runs each. */
  routines?: Record<string, { everyMs: number; run: () => Promise<unknown> }>;
}
