import { trainingRows } from "@/lib/certify/training-rows";
import type { Encoder } from "@/lib/engine/encoder";
import type { Ladder } from "@/lib/engine/ladder";
import type { Learner, TrainingRows } from "@/lib/engine/learners/contract";
import { fitModel, type Model } from "@/lib/engine/learners/model";
import { selectRows } from "@/lib/engine/learners/rows";
import { summariseWarmStart } from "@/lib/engine/learners/warm-start";
import { hashOf } from "@/lib/ledger/canonical";
import { fitEncoder } from "@/lib/logs/fit-encoder";
import type { LogTable } from "@/lib/logs/log-table";
import type { LoggingPolicy } from "@/lib/logs/logging-policy";
import type { LoggedOffers } from "@/lib/simulate/learner-profile";
import { whatIf, type WhatIfInput } from "@/lib/simulate/what-if";
import { encodeLiveRows, type LiveQuotes } from "./encode-live-rows";

/** An encoder, or the names of the features to fit one on. */
export type Encoding = Encoder | string[];

function encodeLog({ table, policy, encoding }: { table: LogTable; policy: LoggingPolicy; encoding: Encoding }) {
  const encoder = Array.isArray(encoding) ? fitEncoder(table, encoding) : encoding;
  const { rows, sources } = trainingRows(table, policy, encoder);
  const offers: LoggedOffers = { rows, baselineMinor: Float64Array.from(sources, (row) => table.baselineMinor[row]) };
  return { encoder, offers };
}

interface Fit {
  terms: { learner: Learner; ladder: Ladder; encoder: Encoder };
  log: TrainingRows;
  quotes: LiveQuotes;
  previous?: { model: Model; trainedThrough: number };
}

function fit({ terms: { learner, ladder, encoder }, log, quotes, previous }: Fit) {
  const { live, newRows } = encodeLiveRows(quotes, encoder, previous?.trainedThrough ?? -1);
  const model = fitModel({ learner, ladder, log, live, previous: previous && { model: previous.model, newRows } });
  return { model, hash: hashOf(model), live };
}

function warmStart(input: Fit) {
  const { model, hash, live } = fit(input);
  const rows = selectRows([input.log, live], () => true);
  return { model, hash, summary: summariseWarmStart(model, input.terms.ladder, rows) };
}

function refit(input: Fit) {
  const { model, hash } = fit(input);
  return { model, hash };
}

function simulateLaunch({ offers, model, ...input }: WhatIfInput & { offers: LoggedOffers; model: Model }) {
  return whatIf(offers, model, input);
}

export const tasks = { encodeLog, warmStart, refit, simulateLaunch };
