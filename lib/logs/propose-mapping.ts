import { usualOutcome } from "./cells/words";
import { nameWords } from "./column-names";
import { suggestedClass } from "./feature-classes";
import { MAX_FEATURES } from "./limits";
import type { LoggingPolicy } from "./logging-policy";
import type { ColumnProfile, SampledColumn } from "./profile-columns";

const NAMES = {
  propensity: /\b(propensity|probability|prob|pscore)\b/,
  baseline: /\b(baseline|list|regular|usual|base|standard|default|control) price\b|^(baseline|msrp|rrp)$/,
  price: /\b(price|preis|prix|precio|prezzo|prijs|bid|fare)\b/,
  looserPrice: /\b(amount|rate|fee|premium|quoted?|offer(ed)?)\b/,
  outcome:
    /\b(bought|buy|purchased?|convert(ed)?|conversion|sold|sale|outcome|accepted|ordered|won|applied|subscribed|booked|gekauft|result)\b/,
  customer:
    /^(customer|user|visitor|client|account|shopper|buyer|respondent|kunde|email)( (id|no|nr|number|ref|key))?$|^(kundennummer|uid|userid|customerid)$/,
  time: /\b(time|timestamp|date|datum|day|at|ts)\b/,
  offerTime: /\b(offer(ed)?|quoted?|shown|viewed|visit(ed)?|event|session|timestamp|ts)\b|^(date|time|datum|day)$/,
  /** Dates of the customer, or of an offer's end. */
  otherTime: /\b(first|last|sign ?up|signed|regist\w*|join\w*|since|birth\w*|dob|expir\w*|due|until)\b/,
  /** Dates of what was sold, unless the name goes on to say that it was offered then. */
  goodsTime: /\b(travel|depart|arriv|renew|deliver|ship)\w*\b(?!.*\b(offer(ed)?|quoted?|shown)\b)/,
  flag: /\b(random\w*|explor\w*|drawn)\b/,
  /** These describe the price or follow from the sale, so they are not known when a price is asked for. */
  notContext:
    /\b(id|revenue|paid|total|order|refund\w*|wtp|valuation|margin|profit|discount|variant|arm|treatment|bucket|experiment|test|notes?|comments?)\b/,
};

export const featureType = ({ kind }: ColumnProfile): LoggingPolicy["features"][number]["type"] =>
  kind === "boolean" || kind === "number" ? kind : "category";

/** Guesses each column's part from its name and its cells. A part with no likely column is left out. */
export function proposeMapping(columns: SampledColumn[]) {
  const free = new Set(columns.filter(({ name, kind }) => name !== "" && name.length <= 100 && kind !== "empty"));
  function take(name: RegExp | null, test: (column: SampledColumn) => boolean = () => true) {
    const found = [...free].find((column) => (name?.test(nameWords(column.name)) ?? true) && test(column));
    if (found) free.delete(found);
    return found;
  }
  const isNumber = ({ kind }: SampledColumn) => kind === "number";
  const isOutcome = ({ levels, distinct }: SampledColumn) =>
    distinct <= 6 && levels.some((level) => usualOutcome(level) === 1);

  const propensity = take(
    NAMES.propensity,
    ({ numbers }) => numbers.filter((value) => value > 0 && value <= 1).length > numbers.length / 2,
  );
  const baseline =
    columns.filter(({ name }) => NAMES.price.test(nameWords(name))).length > 1 ||
    columns.some(({ name }) => /^baseline$/i.test(name))
      ? take(NAMES.baseline, isNumber)
      : undefined;
  const price = take(NAMES.price, isNumber) ?? take(NAMES.looserPrice, isNumber);
  const flag = take(NAMES.flag, ({ kind }) => kind === "boolean");
  const outcome =
    take(NAMES.outcome, isOutcome) ??
    take(NAMES.outcome, ({ distinct }) => distinct <= 6) ??
    take(/\bstatus\b/, isOutcome);
  const customer = take(NAMES.customer);
  const mayDateOffers = ({ name }: SampledColumn) =>
    ![NAMES.otherTime, NAMES.goodsTime].some((words) => words.test(nameWords(name)));
  const isTime = (column: SampledColumn) => column.kind === "time" && mayDateOffers(column);
  const time =
    take(NAMES.offerTime, isTime) ??
    take(null, isTime) ??
    take(NAMES.time, (column) => column.numbers[0] > 36_526 && mayDateOffers(column));

  const features = [...free]
    .filter(
      (column) => column.kind !== "text" && column.kind !== "time" && column.distinct > 1 && column.blankShare < 0.9,
    )
    .filter(
      ({ name }) =>
        !NAMES.notContext.test(nameWords(name)) &&
        !NAMES.price.test(nameWords(name)) &&
        suggestedClass(name) === "personal",
    )
    .filter(
      (column) =>
        !outcome ||
        !decides(
          column.words.map((word) => (column.kind === "number" ? word === "" || word === "0" : word)),
          outcome.words,
        ),
    )
    .slice(0, MAX_FEATURES);
  return { price, outcome, customer, time, propensity, baseline, flag, features };
}
export type Mapping = ReturnType<typeof proposeMapping>;

/** Whether each of a few values always goes with the same result. */
function decides(values: unknown[], results: unknown[]): boolean {
  const seen = new Map<unknown, unknown>();
  const isConsistent = values.every(
    (value, row) => (seen.has(value) ? seen : seen.set(value, results[row])).get(value) === results[row],
  );
  return isConsistent && seen.size <= values.length / 10 && new Set(seen.values()).size > 1;
}
