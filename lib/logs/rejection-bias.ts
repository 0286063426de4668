import { formatPercent } from "@/lib/format";
import { NO_CUSTOMER } from "./customer-key";
import { MAX_ROWS } from "./limits";
import type { LogTable } from "./log-table";
import type { ReadRecord } from "./record-reader";

/** Past this share the rows that remain may be a different population, whatever their outcomes. */
const MOST_REJECTED_SHARE = 0.05;
const FEW_ROWS = 10;
/** The most that rejected rows may move a mean, in standard errors of that mean. */
const MOST_SHIFT = 0.5;

/** What can still be read of a rejected row. `position` is the count of usable rows above it. */
type Remains = Pick<ReadRecord, "bought" | "priceMinor" | "baselineMinor" | "time"> & { position: number };

const emptySample = () => ({ rows: 0, unknown: 0, sum: 0, squares: 0, highest: 0 });
type Sample = ReturnType<typeof emptySample>;
const emptySamples = () => ({ bought: emptySample(), revenue: emptySample(), firstRevenue: emptySample() });

const RISKS = {
  bought: "They could change the share of offers bought",
  revenue: "They could change what the baseline price earns",
  firstRevenue: "They could change what the baseline price earns on first offers",
};

/** Judges whether leaving out the rejected rows could mislead. */
export function rejectionBias(inTimeOrder = false) {
  const rejected = emptySamples();
  /** Usable offers that were taken for later ones on a guess. */
  const doubted = emptySample();
  const earliest = new Map<number, Remains>();

  /** Where the order cannot be told, a refusal is taken to have come first, as it is among usable rows. */
  function isBefore(offer: Remains, time: number, position: number, bought: number): boolean {
    if (Math.abs(offer.time - time) > 0) return offer.time < time;
    return inTimeOrder ? offer.position <= position : bought === 1;
  }

  return {
    /** Without a record, nothing of the row could be read. */
    add(position: number, record?: ReadRecord): void {
      const { bought = NaN, priceMinor = NaN, baselineMinor = NaN, time = NaN, customer = NaN } = record ?? {};
      const offer = { bought, priceMinor, baselineMinor, time, position };
      tally(rejected.bought, bought);
      tallyRevenue(rejected.revenue, offer);
      // With this many the log is blocked whatever they hold, so they take no more memory.
      if (rejected.bought.rows > MOST_REJECTED_SHARE * MAX_ROWS) return;
      if (!(customer > NO_CUSTOMER)) return tallyRevenue(rejected.firstRevenue, offer);
      const known = earliest.get(customer);
      if (!known || isBefore(offer, known.time, known.position - 1, known.bought)) earliest.set(customer, offer);
    },

    /** A customer whose first offer was rejected has none in the table, or a returning buyer would pass for a new one. */
    unmarkLaterOffers(table: LogTable, customers: Float64Array, times: Float64Array | null): void {
      const { count, first, bought, priceMinor, baselineMinor } = table;
      for (let row = 0; first && earliest.size > 0 && row < count; row++) {
        const offer = first[row] && earliest.get(customers[row]);
        if (!offer) continue;
        const time = times?.[row] ?? NaN;
        if (!isBefore(offer, time, row, bought[row])) {
          earliest.delete(customers[row]);
          continue;
        }
        first[row] = 0;
        if (!inTimeOrder && Number.isNaN(offer.time - time))
          tallyRevenue(doubted, {
            bought: bought[row],
            priceMinor: priceMinor[row],
            baselineMinor: baselineMinor[row],
          });
      }
      for (const offer of earliest.values()) tallyRevenue(rejected.firstRevenue, offer);
    },

    risk({ count, bought, priceMinor, baselineMinor, first }: LogTable): string | null {
      const { rows } = rejected.bought;
      if (rows === 0) return null;
      const share = rows / (rows + count);
      if (share > MOST_REJECTED_SHARE && rows > FEW_ROWS) return `That is ${formatPercent(share)} of the file`;
      const used = emptySamples();
      for (let row = 0; row < count; row++) {
        tally(used.bought, bought[row]);
        if (priceMinor[row] !== baselineMinor[row]) continue;
        tally(used.revenue, bought[row] * priceMinor[row], priceMinor[row]);
        if (first?.[row] !== 0) tally(used.firstRevenue, bought[row] * priceMinor[row], priceMinor[row]);
      }
      const measures = Object.keys(RISKS) as (keyof typeof RISKS)[];
      const shifted = measures.find((measure) => couldShift(used[measure], rejected[measure]));
      if (shifted) return RISKS[shifted];
      return couldShift(used.firstRevenue, doubted) ? RISKS.firstRevenue : null;
    },
  };
}

function tally(sample: Sample, value: number, highest = 1): void {
  sample.rows++;
  if (Number.isNaN(value)) return void sample.unknown++;
  sample.sum += value;
  sample.squares += value * value;
  sample.highest = Math.max(sample.highest, highest);
}

/** A price that cannot be read is tried as the baseline's, and the other way round. */
function tallyRevenue(sample: Sample, { bought, priceMinor, baselineMinor }: Omit<Remains, "time" | "position">): void {
  if (Math.abs(priceMinor - baselineMinor) > 0) return;
  tally(sample, bought === 0 ? 0 : bought * (Number.isNaN(priceMinor) ? baselineMinor : priceMinor));
}

/** Unreadable outcomes are tried as refusals, the case that would flatter the certificate, and as being like the rest. */
function couldShift({ rows, sum, squares, highest }: Sample, rejected: Sample): boolean {
  if (rows === 0 || rejected.rows === 0) return false;
  const mean = sum / rows;
  const lowest = (sum + rejected.sum) / (rows + rejected.rows);
  const known = (sum + rejected.sum) / (rows + rejected.rows - rejected.unknown);
  // One more sale and one more refusal give even a constant sample some spread.
  const variance = (squares + highest ** 2) / (rows + 2) - ((sum + highest) / (rows + 2)) ** 2;
  return Math.max(mean - lowest, known - mean) > MOST_SHIFT * Math.sqrt(variance / rows);
}
