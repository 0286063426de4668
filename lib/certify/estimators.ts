import { highestBaselineMinor } from "@/lib/engine/baseline";
import { moments, type Moments } from "@/lib/numeric/moments";
import type { Plan } from "./choose-basis";
import { doublyRobustScore, fitRevenue } from "./doubly-robust";
import { crossFit } from "./predictors";
import type { CertificateReport } from "./report";
import type { Weighted } from "./weights";

/** The model's predictions are averaged over this many rows. Every row still counts, through the IPS estimate. */
const MODELLED_ROWS = 1_000_000;

/** The usual off-policy estimates, and the radii that textbook inequalities would give the paper's DR estimate. */
export function compareEstimators(
  { offers, predictors, alpha }: Plan,
  weighted: Weighted,
  largestWeight: number,
): Pick<CertificateReport, "estimators" | "textbookRadii"> {
  const { rows, weights, revenueMinor } = weighted;
  const count = rows.length;
  const ips = moments(count, (place) => weights[place] * revenueMinor[place]);
  const meanWeight = moments(count, (place) => weights[place]).mean;
  const snipsMinor = ips.mean / meanWeight;
  const snips = moments(
    count,
    (place) => snipsMinor + (weights[place] * (revenueMinor[place] - snipsMinor)) / meanWeight,
  );
  const modelFor = crossFit(rows, (half) => fitRevenue(offers, predictors(), half));
  const dr = moments(count, (place) =>
    doublyRobustScore(weighted, place, place < MODELLED_ROWS ? modelFor(place)(rows[place]) : snipsMinor),
  );

  const range = highestBaselineMinor(offers.baseline) * (2 * largestWeight - 1);
  const logTerm = Math.log(2 / alpha);
  const estimate = ({ mean, error }: Moments) => ({ valueMinor: mean, errorMinor: error });
  return {
    estimators: { dr: estimate(dr), ips: estimate(ips), snips: estimate(snips) },
    textbookRadii: {
      hoeffdingMinor: range * Math.sqrt(Math.log(1 / alpha) / (2 * count)),
      // Maurer and Pontil (2009), theorem 4.
      bernsteinMinor: dr.error * Math.sqrt(2 * logTerm) + (7 * range * logTerm) / (3 * Math.max(1, count - 1)),
    },
  };
}
