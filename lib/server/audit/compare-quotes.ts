import { encodeFeatures } from "@/lib/engine/encoder";
import { featureValue, type FeatureValues } from "@/lib/engine/features";
import { preparePricer } from "@/lib/engine/learners/model";
import type { Subject } from "@/lib/ledger/subject";
import { can, type Actor } from "../accounts/actor";
import { discloseCustomer } from "./explain-quote";
import { readQuoteRecord, type QuoteRecord } from "./read-quote";

/** One part of the gap. The parts sum to the second price less the first. */
export interface Cause {
  kind: "chance" | "rule" | "feature" | "inputs" | "baseline" | "model" | "revision" | "unknown";
  amountMinor: number;
  /** The quote that chance or a rule acted on. */
  quoteId?: string;
  feature?: string;
}

export type Comparison = Awaited<ReturnType<typeof compareQuotes>>;

export async function compareQuotes(actor: Actor, firstId: string, secondId: string) {
  const [first, second] = [await readQuoteRecord(firstId), await readQuoteRecord(secondId)];
  const sides = [];
  for (const record of [first, second]) {
    const { row, event, started, model, subject } = record;
    sides.push({
      row,
      event,
      started,
      modelAtMs: model.atMs,
      isErased: subject === null,
      customer: await discloseCustomer(actor, record),
    });
  }
  const sameProduct = first.row.product.streamId === second.row.product.streamId;
  const causes = sameProduct ? splitGap(first, second, can(actor, "audit.read")) : [];
  return { sides, sameProduct, causes: causes.filter((cause) => cause.amountMinor !== 0) };
}

/** Walks from the first quote to the second, changing one thing at a time and pricing again after each. */
function splitGap(first: QuoteRecord, second: QuoteRecord, namesFeatures: boolean): Cause[] {
  const gapMinor = second.event.priceMinor - first.event.priceMinor;
  const [from, to] = [first, second].map(({ subject }) => subject && (JSON.parse(subject) as Subject).features);
  if (gapMinor === 0) return [];
  if ([first, second].every(({ event }) => !isLearners(event) && event.priceMinor === event.baselineMinor)) {
    return [{ kind: "baseline", amountMinor: gapMinor }];
  }
  if (!from || !to) return [{ kind: "unknown", amountMinor: gapMinor }];

  const [priceFirst, priceSecond] = [pricingOf(first), pricingOf(second)];
  let priceMinor = first.event.priceMinor;
  const moveTo = (nextMinor: number, cause: Omit<Cause, "amountMinor">): Cause => {
    const amountMinor = nextMinor - priceMinor;
    priceMinor = nextMinor;
    return { ...cause, amountMinor };
  };
  const departure = ({ row }: QuoteRecord) => ({
    kind: row.reason === "random" ? ("chance" as const) : ("rule" as const),
    quoteId: row.id,
  });

  const causes = [moveTo(priceFirst(from), departure(first))];
  let features = from;
  for (const { name } of namesFeatures ? first.started.terms.features : []) {
    // The second quote's launch did not use it, so it belongs to the change of launch.
    if (!Object.hasOwn(to, name)) continue;
    features = { ...features, [name]: featureValue(to, name) };
    causes.push(moveTo(priceFirst(features), { kind: "feature", feature: name }));
  }
  causes.push(moveTo(priceFirst({ ...from, ...to }), { kind: "inputs" }));
  const isSameRevision = first.started.seq === second.started.seq;
  const change = !isSameRevision ? "revision" : first.event.model === second.event.model ? "baseline" : "model";
  causes.push(moveTo(priceSecond(to), { kind: change }), moveTo(second.event.priceMinor, departure(second)));
  return causes;
}

const isLearners = ({ reason }: QuoteRecord["event"]) => reason === "learned" || reason === "random";

/** What a quote's model would choose with no draw and no rule in the way. Where it has no view, the baseline stands. */
function pricingOf({ started, model, event }: QuoteRecord): (features: FeatureValues) => number {
  const pricer = preparePricer(model.model, started.terms.ladder);
  return (features) => {
    const context = encodeFeatures(started.terms.encoder, features);
    return (context && pricer.priceMinor(context)) ?? event.baselineMinor;
  };
}
