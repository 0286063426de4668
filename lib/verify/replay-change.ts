import { z } from "zod";
import { highestBaselineMinor } from "@/lib/engine/baseline";
import { configure, type DrawSource } from "@/lib/engine/config";
import type { Change, DeploymentEvent, EventOf } from "@/lib/engine/events";
import { modelSchema } from "@/lib/engine/learners/model";
import { freezeSchema, noticeRuleSchema } from "@/lib/engine/restrictions";
import { stepChange } from "@/lib/engine/step";
import { termsSchema } from "@/lib/engine/terms";
import { canonicalJson, hashOf, sha256Hex } from "@/lib/ledger/canonical";
import { drawsByPeriod, earlierKey, periodAt } from "@/lib/ledger/draws";
import { parseInput } from "@/lib/parse-input";
import { openFloorBooks } from "./floor-check";
import { matchChange, requireFreezesSet } from "./mandates";
import { quoteNumberOf } from "./quote-table";
import { failOnDifference, type Replay } from "./replay-state";
import { fail } from "./report";

const restrictionsSchema = z.strictObject({ rules: z.array(noticeRuleSchema), freezes: z.array(freezeSchema) });

export function replayChange(replay: Replay, event: DeploymentEvent & Change, body: string): void {
  const { counters, config } = replay;
  const replayed = stepChange(counters, event, event.atMs);
  if (canonicalJson(replayed) !== body) failOnDifference(replayed, body);
  matchChange(replay.mandates, replay.opening.id, event);

  switch (event.type) {
    case "started":
      return start(replay, event);
    case "model":
      if (hashOf(event.model) !== event.hash) fail("The model is not the one that its hash names");
      if (replay.owedModel !== null && event.hash !== replay.owedModel)
        fail("The first model is not the approved warm start");
      if (event.trainedThrough > counters.settledThrough) fail("The model was trained on quotes that had not settled");
      Object.assign(replay, { model: parseInput(modelSchema, event.model), pricer: null, owedModel: null });
      return;
    case "restricted":
      replay.restrictions = parseInput(restrictionsSchema, event.restrictions);
      requireFreezesSet(replay.mandates, config?.terms.productKey, replay.restrictions.freezes);
      if (config) replay.config = configure(config.terms, replay.restrictions, config.drawAt);
      return;
    case "ramped":
      if (event.rampStep >= (config?.terms.ramp.length ?? 0)) fail("The approved ramp has no such step");
      return;
    case "revealed":
      return checkReveal(replay, event);
    case "erased":
      return accountForErasure(replay, event.quotes);
    case "stopped":
    case "retired":
    case "excluded":
      return;
    default:
      fail("Its type is not one that a deployment records");
  }
}

export function accountForErasure(replay: Replay, quotes: number[]): void {
  for (const seq of quotes) replay.undisclosed[quoteNumberOf(replay.quotes, seq)] = 0;
}

function start(replay: Replay, event: EventOf<"started">): void {
  const terms = parseInput(termsSchema, event.terms);
  if (hashOf(event.terms) !== event.revisionHash) fail("These terms are not those of the revision that it names");
  if (sha256Hex(replay.opening.assignmentKey ?? "") !== event.assignmentKeyHash) {
    fail("The stream's assignment key is not the one that this start committed to");
  }
  replay.commitments.set(event.revisionHash, terms.drawCommitment);
  replay.config = configure(terms, replay.restrictions, drawSource(replay, event));
  replay.owedModel = terms.warmStartHash;
  replay.pricer = null;
  replay.tally.starts++;
  if (replay.floors.length === replay.counters.promises.length) return;
  const { lowerBoundMinor, laterLowerBoundMinor } = terms.certificate;
  const open = (boundMinor: number) => openFloorBooks(terms, boundMinor, highestBaselineMinor(terms.baseline));
  replay.floors.push({ first: open(lowerBoundMinor), later: open(laterLowerBoundMinor ?? lowerBoundMinor) });
}

/** Recomputes draws where the period's key is revealed, and otherwise repeats the recorded one and counts it. */
function drawSource(replay: Replay, started: EventOf<"started">): DrawSource {
  const revealed = replay.opening.drawKeys.find(({ revisionHash }) => revisionHash === started.revisionHash);
  if (revealed && earlierKey(revealed.key, revealed.period, -1) !== started.terms.drawCommitment) {
    fail("The revealed draw key does not lead to this revision's commitment");
  }
  const drawIn =
    revealed && drawsByPeriod((period) => earlierKey(revealed.key, revealed.period, period), replay.opening.id);
  return (quoteNumber, atMs) => {
    const period = periodAt(started.atMs, atMs);
    if (!drawIn || period > revealed.period) {
      if (!(replay.recordedDraw >= 0 && replay.recordedDraw < 1)) fail("Its draw is not between 0 and 1");
      replay.tally.drawsUnrevealed++;
      return replay.recordedDraw;
    }
    replay.tally.drawsChecked++;
    return drawIn(period, quoteNumber);
  };
}

function checkReveal(replay: Replay, { revisionHash, period, key }: EventOf<"revealed">): void {
  const listed = replay.opening.drawKeys.find((each) => each.revisionHash === revisionHash);
  if (!listed || !(period >= 0 && period <= listed.period))
    fail("The stream's opening line withholds this revealed key");
  if (earlierKey(key, period, -1) !== replay.commitments.get(revisionHash)) {
    fail("This key does not lead to its revision's commitment");
  }
}
