import { dayOf, dayRange } from "@/lib/day-range";
import type { EventOf } from "@/lib/engine/events";
import { Refusal } from "@/lib/refusal";
import { authorize, type Actor } from "../accounts/actor";
import { now } from "../clock";
import { db } from "../db/client";
import { readDeployment } from "../deployments/queries";
import { governed } from "../streams/governance";
import { readApprovalChain } from "./approval-chain";
import { listTrailChecks } from "./check-trail";
import { listEpisodes } from "./forced-episodes";
import { governancePages, type GovernanceRow } from "./governance-trail";
import { planReport } from "./price-report";
import { rangesFor, type Scope } from "./quote-filters";
import { listStarts } from "./read-quote";
import { requestReport } from "./request-report";
import { signWhatIsSound } from "./sign-checkpoints";
import { readKeyring } from "./signing-keys";
import { readStreamHeads } from "./streams";

const MAX_CHANGES = 500;

export type EvidencePack = Extract<Awaited<ReturnType<typeof assembleEvidence>>, { report: unknown }>;

/** Covers a launch from its start to the next, or a product over some days. A large one waits on a job, whose id is given. */
export async function assembleEvidence(actor: Actor, scope: Scope, launchId?: string) {
  authorize(actor, "audit.read");
  const { range, starts, period } = launchId === undefined ? await periodCover(scope) : await launchCover(launchId);
  const endDay = dayOf(Math.min(period.untilMs ?? Infinity, now()), scope.timeZone);
  const plan = await planReport(range, endDay, scope.timeZone);
  const requested = await requestReport(plan, launchId ?? scope);
  if ("jobId" in requested) return requested;

  const changes: GovernanceRow[] = [];
  for await (const events of governancePages({ timeZone: "UTC", about: `"productKey":${JSON.stringify(range.key)}` })) {
    changes.push(...events.filter(({ atMs }) => atMs >= (period.fromMs ?? 0) && atMs < (period.untilMs ?? Infinity)));
    if (changes.length > MAX_CHANGES) break;
  }
  const launches = [];
  for (const started of starts) launches.push({ started, chain: await readApprovalChain(started) });
  const { fromMs, untilMs } = period;
  await governed(actor, (_, record) =>
    record("evidence.exported", launchId ? `launch:${launchId}` : `product:${range.key}`, { fromMs, untilMs }),
  );
  await signWhatIsSound();
  const promises = (await readDeployment({ streamId: range.streamId }))?.counters.promises ?? [];
  return {
    ...requested,
    period,
    launches: launches.map((launch) => ({
      ...launch,
      promise: promises.findLast(({ startedSeq }) => startedSeq <= launch.started.seq),
    })),
    changes: changes.slice(0, MAX_CHANGES),
    hasMoreChanges: changes.length > MAX_CHANGES,
    forced: await listEpisodes(range),
    heads: (await readStreamHeads()).filter(
      ({ streamId, productKey }) => productKey === null || streamId === range.streamId,
    ),
    publicKey: (await readKeyring()).current.text,
    lastCheck: (await listTrailChecks(1)).at(0) ?? null,
  };
}

async function periodCover(scope: Scope) {
  if (scope.product === undefined) throw new Refusal("invalid", "Choose a product", "product");
  const [range] = await rangesFor(scope);
  const period = dayRange(scope, scope.timeZone);
  const all = await listStarts(range.streamId);
  const ranInPeriod = (started: EventOf<"started">, place: number) =>
    started.atMs < (period.untilMs ?? Infinity) && (all[place + 1]?.atMs ?? Infinity) > (period.fromMs ?? 0);
  return { range, starts: all.filter(ranInPeriod), period };
}

async function launchCover(launchId: string) {
  const launch = await db().launch.findUnique({
    where: { id: launchId },
    select: { product: { select: { key: true, deployment: true } }, revisions: { select: { id: true } } },
  });
  if (!launch) throw new Refusal("not-found", "There is no such launch");
  const all = launch.product.deployment ? await listStarts(launch.product.deployment.streamId) : [];
  const place = all.findIndex(({ revisionId }) => launch.revisions.some(({ id }) => id === revisionId));
  if (place < 0)
    throw new Refusal("conflict", "This launch has not started, so it has served no prices to give evidence of");
  const [whole] = await rangesFor({ product: launch.product.key, timeZone: "UTC" });
  const [started, next] = [all[place], all.at(place + 1)];
  return {
    range: { ...whole, low: started.seq, high: next?.seq ?? whole.high },
    starts: [started],
    period: { fromMs: started.atMs, untilMs: next?.atMs },
  };
}
