import { randomUUID } from "node:crypto";
import type { DrawSource } from "@/lib/engine/config";
import type { EventOf } from "@/lib/engine/events";
import { drawCommitment, drawsByPeriod, periodAt, periodKey } from "@/lib/ledger/draws";
import { secretFor } from "../secrets";

const drawSeed = (drawNonce: string) => secretFor(`draws:${drawNonce}`);

/** A revision keeps the nonce, and its terms the commitment. */
export function newDrawChain(): { drawNonce: string; drawCommitment: string } {
  const drawNonce = randomUUID();
  return { drawNonce, drawCommitment: commitmentOf(drawNonce) };
}

export function commitmentOf(drawNonce: string): string {
  return drawCommitment(drawSeed(drawNonce));
}

export function drawKey(started: EventOf<"started">, period: number): string {
  return periodKey(drawSeed(started.drawNonce), period);
}

export function drawSource(streamId: number, started: EventOf<"started">): DrawSource {
  const drawIn = drawsByPeriod((period) => drawKey(started, period), streamId);
  return (quoteNumber, atMs) => drawIn(periodAt(started.atMs, atMs), quoteNumber);
}

/** Places customers in the holdout and on the ramp. It outlives revisions, so nobody changes arm at a relaunch. */
export function assignmentKey(streamId: number): string {
  return secretFor(`assignment:${streamId}`);
}
