import { contextsBuilder } from "@/lib/certify/contexts-builder";
import type { Contexts } from "@/lib/certify/reweigh";
import { notEnoughData } from "@/lib/certify/wording";
import { DAY_MS } from "@/lib/durations";
import { baselineFeatures } from "@/lib/engine/baseline";
import type { Feature } from "@/lib/engine/features";
import { REASONS, type Reason } from "@/lib/engine/reasons";
import type { Terms } from "@/lib/engine/terms";
import { formatTime } from "@/lib/format";
import { canonicalJson } from "@/lib/ledger/canonical";
import type { LogTable } from "@/lib/logs/log-table";
import type { LoggingPolicyInput } from "@/lib/logs/logging-policy";
import { declaredBaseline } from "@/lib/logs/policy-baseline";
import type { Actor } from "../accounts/actor";
import { sql } from "../db/client";
import type { DeploymentState } from "../deployments/queries";
import { rareEvents } from "../deployments/rare-events";
import { LIVE_SOURCE, storeLog } from "../logs/store-log";
import type { ProductView } from "../products/queries";
import { requireDeployment } from "./issue-certificate";
import { liveQuotes, type LiveQuote } from "./live-quotes";
import { lastStaleAtMs } from "./standing";

/** These get the baseline price whoever the customer is, and whatever the budget has done. */
const BLIND_REASONS: Reason[] = ["holdout", "shadow", "outside-ramp", "stopped"];
const MAX_LIVE_ROWS = 500_000;
const RECENT_CONTEXTS = 20_000;

/**
 * Stores a deployment's newest settled baseline quotes as a log, and returns its id. A collection launch has no learner,
 * so all its quotes are kept, each with the probability of its price, and its draws can warm-start a learner.
 */
export async function storeLiveLog(actor: Actor, product: ProductView, untilMs: number, days: number): Promise<string> {
  const deployment = await requireDeployment(product);
  const { streamId, terms, counters } = deployment;
  const isCollection = terms.learner.kind === "collect";
  // Quotes from before demand fell would vouch for a baseline that no longer earns that much.
  const fromMs = Math.max(Math.round(untilMs - days * DAY_MS), (await lastStaleAtMs(product.id)) ?? 0);
  const revisions = await revisionsAlike(deployment);
  const [{ seq }] = await sql<{ seq: number }>("SELECT quote_seq_at($1, $2) AS seq", [streamId, fromMs]);
  const span = {
    streamId,
    fromSeq: Math.max(seq, revisions[revisions.length - 1].seq),
    throughSeq: counters.settledThrough,
  };
  const reasons = isCollection ? REASONS.filter((reason) => reason !== "frozen") : BLIND_REASONS;
  const outages = await rareEvents(streamId, "excluded");

  const features = sentFeatures(terms, product.features);
  const contexts = contextsBuilder(features);
  const quotes: Omit<LiveQuote, "subject">[] = [];
  const customerIds: (string | null)[] = [];
  for await (const { subject, ...quote } of liveQuotes({ ...span, reasons, withProbability: isCollection })) {
    if (outages.some((outage) => quote.atMs >= outage.fromMs && quote.atMs < outage.untilMs)) continue;
    // A log goes on to train a warm start, which must not have the features of someone who opted out.
    contexts.add(subject && !subject.optOut && !quote.isListed ? subject.features : {});
    customerIds.push(subject?.customerId ?? null);
    if (quotes.push(quote) === MAX_LIVE_ROWS) break;
  }
  if (quotes.length === 0) {
    const kind = isCollection ? "quote" : "holdout, shadow, stopped or outside-the-ramp quote";
    throw notEnoughData(`no ${kind} since ${formatTime(fromMs, "UTC")} has settled yet.`);
  }

  const table: LogTable = {
    ...contexts.build(),
    priceMinor: Float64Array.from(quotes, (quote) => quote.priceMinor),
    baselineMinor: Float64Array.from(quotes, (quote) => quote.baselineMinor),
    bought: Uint8Array.from(quotes, (quote) => Number(quote.bought)),
    propensity: isCollection ? Float64Array.from(quotes, (quote) => quote.probability ?? 1) : null,
    drawn: null,
    first: Uint8Array.from(quotes, (quote) => Number(quote.first)),
    extraStrata: [],
  };
  const [oldest, newest] = [quotes[quotes.length - 1], quotes[0]].map(({ atMs }) => formatTime(atMs, "UTC"));
  const name = `Live quotes, ${oldest} to ${newest}`;
  const leastChance = 1 - Math.max(...revisions.map((started) => started.terms.randomShare));
  const log = { productKey: product.key, name, policy: livePolicy(terms, features, leastChance), table, customerIds };
  return (await storeLog(actor, { ...log, newestOfferMs: quotes[0].atMs, source: LIVE_SOURCE })).id;
}

/** The run of starts, newest first, under which quotes meant the same as they do now. */
async function revisionsAlike({ streamId, terms }: DeploymentState) {
  const meaning = ({ baseline, windowMs, learner }: Terms) =>
    canonicalJson([baseline, windowMs, terms.learner.kind === "collect" && learner.kind]);
  const starts = await rareEvents(streamId, "started");
  const unlike = starts.findIndex((started) => meaning(started.terms) !== meaning(terms));
  return unlike < 0 ? starts : starts.slice(0, unlike);
}

function livePolicy(
  { currency, baseline, learner }: Terms,
  features: Feature[],
  leastChance: number,
): LoggingPolicyInput {
  // Named so that no feature is likely to share them.
  const columns = { priceColumn: "quote_price", outcomeColumn: "quote_bought", customerColumn: "quote_customer" };
  return {
    currency,
    ...columns,
    inTimeOrder: true,
    features,
    baseline: declaredBaseline(baseline, currency, "quote_baseline_price"),
    randomization:
      learner.kind === "collect"
        ? { kind: "column", column: "quote_probability", strata: [], ...(leastChance > 0 && { leastChance }) }
        : { kind: "none" },
    description: "The deployment's own settled quotes.",
  };
}

/** The contexts of the latest first offers, over those of `features` that the deployment is sent. */
export async function readLiveContexts(product: ProductView, features: Feature[]): Promise<Contexts> {
  const { streamId, terms, counters } = await requireDeployment(product);
  const contexts = contextsBuilder(sentFeatures(terms, features));
  const span = { streamId, fromSeq: Math.max(0, counters.events - 50 * RECENT_CONTEXTS), throughSeq: counters.events };
  for await (const { first, subject } of liveQuotes({ ...span, reasons: REASONS })) {
    if (first && subject && contexts.add(subject.features) === RECENT_CONTEXTS) break;
  }
  return contexts.build();
}

function sentFeatures(terms: Terms, features: Feature[]): Feature[] {
  const sent = [...terms.features.map(({ name }) => name), ...baselineFeatures(terms.baseline)];
  return features.filter(({ name }) => sent.includes(name)).map(({ name, type }) => ({ name, type }));
}
