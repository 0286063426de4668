import { formatCount } from "@/lib/format";
import { Refusal } from "@/lib/refusal";
import { customerKey, NO_CUSTOMER } from "./customer-key";
import { tableArrays, type LogTable } from "./log-table";
import { release } from "./release";

/**
 * Fills in `table.first`. A row with no customer is its own first.
 * Unless the file is declared to be in time order, the choice does not depend on the order of its rows.
 */
export function markFirstOffers(
  table: LogTable,
  customers: Float64Array,
  times: Float64Array | null,
  inTimeOrder = false,
) {
  const { count, first, bought } = table;
  if (!first) return;
  const arrays = tableArrays(table).filter((array) => array !== first);

  function isEarlier(row: number, known: number): boolean {
    if (times && times[row] !== times[known]) return times[row] < times[known];
    if (inTimeOrder) return false;
    if (!times) throw unordered();
    // At the same time, a refusal is taken to have come before a sale, which can only lower the certificate.
    if (bought[row] !== bought[known]) return bought[row] === 0;
    const differing = arrays.find((array) => !Object.is(array[row], array[known]));
    return differing !== undefined && (differing[row] < differing[known] || Number.isNaN(differing[known]));
  }

  // An open-addressed table of each customer's earliest row so far, plus 1. A Map would take ten times the memory.
  const size = 2 ** Math.ceil(Math.log2(1.5 * count + 1));
  const slots = new Uint32Array(size);
  for (let row = 0; row < count; row++) {
    first[row] = 1;
    if (customers[row] === NO_CUSTOMER) continue;
    let slot = customers[row] & (size - 1);
    while (slots[slot] > 0 && customers[slots[slot] - 1] !== customers[row]) slot = (slot + 1) & (size - 1);
    const known = slots[slot] - 1;
    if (known >= 0 && !isEarlier(row, known)) {
      first[row] = 0;
      continue;
    }
    if (known >= 0) first[known] = 0;
    slots[slot] = row + 1;
  }
  release(slots);
  refusePlaceholders(customers, first);
}

/** These may be real ids. One with far more offers than the rest more likely stands for every guest, who would count as one customer. */
function refusePlaceholders(customers: Float64Array, first: Uint8Array): void {
  for (const id of ["0", "-1"]) {
    const key = customerKey(id);
    let offers = 0;
    for (let row = 0; row < customers.length; row++) if (customers[row] === key) offers++;
    if (offers <= Math.max(20, 0.01 * customers.length)) continue;
    const otherCustomers = first.reduce((sum, flag) => sum + flag, -1);
    if (otherCustomers > 0 && offers <= (10 * (customers.length - offers)) / otherCustomers) continue;
    const message = `The customer id ${id} has ${formatCount(offers, "offer")}. If it stands for guests, leave it blank. If it is one customer, give them another id`;
    throw new Refusal("invalid", message, "customerColumn");
  }
}

function unordered(): Refusal {
  const message =
    "Some customers have more than one offer, and nothing says which came first. Choose a time column (timeColumn), or declare that the rows are oldest first (inTimeOrder)";
  return new Refusal("invalid", message, "timeColumn");
}
