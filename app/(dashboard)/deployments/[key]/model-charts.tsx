import { Callout, Section, TextLink } from "@/app/_components";
import { describeModel, type Model, type ModelDescription } from "@/lib/engine/learners/model";
import { formatCount, formatTime, signedMoney } from "@/lib/format";
import { featureEffects } from "@/lib/monitor/feature-effects";
import { EffectBars } from "./effect-bars";
import { Plot } from "./plot";
import { joinSpans, type View } from "./view";

const MOST_POINTS = 120;
const MOST_TICKS = 6;
const MOST_EFFECTS = 8;

export function ModelCharts({ view }: { view: View }) {
  const { terms, product } = view;
  const model = view.model.model as Model;
  const description = describeModel(model, terms.ladder);
  if (!description || model.kind === "collect") {
    return (
      <Callout title="No demand curve yet">
        {model.kind === "collect" ? (
          <>
            This launch collects random prices and learns nothing. Once some hundreds have settled,{" "}
            <TextLink href={`/products/${product.key}/certificates/new?source=live`}>certify its live quotes</TextLink>,
            then request a learning launch from that certificate.
          </>
        ) : (
          "The model draws one once enough random prices have settled."
        )}
      </Callout>
    );
  }
  const effects = featureEffects(terms.encoder, description.effects, model.meanContext);
  const shown = effects.slice(0, MOST_EFFECTS).map(({ name, contrast, effectMinor, marginMinor }) => ({
    label: name,
    note: contrast,
    valueMinor: effectMinor,
    text: signedMoney(effectMinor, product.currency),
    hint: marginMinor === null ? undefined : `± ${view.money(marginMinor)}`,
  }));
  return (
    <div className="grid grid-cols-1 gap-6 lg:grid-cols-2">
      <DemandCurve view={view} description={description} />
      <Section
        title="What features are worth"
        description={`How each moves what a customer will pay, by today's model.${effects.length > MOST_EFFECTS ? ` The largest ${MOST_EFFECTS} of ${effects.length}.` : ""}`}
      >
        {shown.length > 0 ? (
          <EffectBars bars={shown} />
        ) : (
          <p className="text-muted">This launch uses no features, so it learns one price for everyone.</p>
        )}
        {model.kind === "classic" && (
          <p className="text-xs text-muted">
            The classic learner sees valuations clipped to the corridor, so it understates effects that reach past its
            ends.
          </p>
        )}
      </Section>
    </div>
  );
}

function DemandCurve({ view, description }: { view: View; description: ModelDescription }) {
  const { terms, money, moneyFormat, timeZone } = view;
  const { curve, distrustsBaseline, rowsSinceShift } = description;
  const { stepMinor } = terms.ladder;
  const domain: [number, number] = [curve[0].priceMinor, curve[curve.length - 1].priceMinor];
  const ruledOut = curve.filter((point) => point.eliminated);
  const spans = joinSpans(ruledOut.map(({ priceMinor }) => [priceMinor - stepMinor / 2, priceMinor + stepMinor / 2]));
  const best = curve.reduce((top, point) =>
    point.priceMinor * point.chance > top.priceMinor * top.chance ? point : top,
  );
  const every = Math.ceil(curve.length / MOST_POINTS);
  const ticks = curve
    .filter((_, rung) => rung % Math.ceil(curve.length / MOST_TICKS) === 0)
    .map(({ priceMinor }) => priceMinor);
  const summary = `For the average customer ${money(best.priceMinor)} earns most, and ${ruledOut.length} of ${formatCount(curve.length, "price")} are ruled out.`;
  return (
    <Section
      title="Learned demand"
      description={summary}
      actions={<TextLink href={view.rangeHref("random")}>Random quotes</TextLink>}
    >
      <Plot
        summary={summary}
        rows={curve
          .filter((_, rung) => rung % every === 0 || rung === curve.length - 1)
          .map(({ priceMinor, chance, low, high }) => ({ x: priceMinor, chance, band: [low, high] }))}
        x={{ label: "Price", format: moneyFormat, timeZone, domain, ticks }}
        y={{ label: "Chance of buying", format: "percent" }}
        series={[
          { key: "band", label: "95% band", color: "blue", look: "band" },
          { key: "chance", label: "Estimate", color: "blue" },
        ]}
        marks={[{ x: best.priceMinor, label: "Best", color: "blue" }]}
        shades={[{ label: "Eliminated", color: "gray", spans }]}
      />
      <p className="text-xs text-muted">
        Today&apos;s model, fitted {formatTime(view.model.atMs, timeZone)} on the log and{" "}
        {formatCount(description.liveRows, "live quote")}.
        {distrustsBaseline && " Baseline quotes disagreed with the random ones, and were left out."}
        {rowsSinceShift !== null &&
          ` Demand has moved, so it uses only the last ${formatCount(rowsSinceShift, "quote")}.`}
      </p>
    </Section>
  );
}
