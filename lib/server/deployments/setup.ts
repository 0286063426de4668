import { LRUCache } from "lru-cache";
import { configure, type Config } from "@/lib/engine/config";
import type { Counters } from "@/lib/engine/counters";
import type { EventOf } from "@/lib/engine/events";
import type { Pricer } from "@/lib/engine/learners/contract";
import { preparePricer } from "@/lib/engine/learners/model";
import type { Sql } from "../db/client";
import { singleton } from "../singleton";
import { readEvent } from "../streams/read-event";
import { assignmentKey, drawSource } from "./keys";

/** What the events in force add up to. */
export interface Setup {
  started: EventOf<"started">;
  model: EventOf<"model">;
  restrictedSeq: number;
  config: Config;
  pricer: Pricer;
  assignmentKey: string;
}

const setups = () => singleton("setups", () => new LRUCache<number, Setup>({ max: 2_000 }));

/** The counters must be committed ones: the cache trusts that a seq always names the same event. */
export async function loadSetup(sql: Sql, streamId: number, counters: Counters): Promise<Setup> {
  const { startedSeq, modelSeq, restrictedSeq } = counters;
  const held = setups().get(streamId);
  if (held?.model.seq === modelSeq && held.restrictedSeq === restrictedSeq) return held;

  const kept = held?.started.seq === startedSeq ? held : undefined;
  const started = kept?.started ?? (await readEvent<"started">(sql, streamId, startedSeq));
  const model = await readEvent<"model">(sql, streamId, modelSeq);
  const { restrictions } = await readEvent<"restricted">(sql, streamId, restrictedSeq);
  const setup = {
    started,
    model,
    restrictedSeq,
    config: configure(started.terms, restrictions, kept?.config.drawAt ?? drawSource(streamId, started)),
    pricer: preparePricer(model.model, started.terms.ladder),
    assignmentKey: assignmentKey(streamId),
  };
  setups().set(streamId, setup);
  return setup;
}
