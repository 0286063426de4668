import { expect } from "vitest";
import { sql } from "@/lib/server/db/client";

/** Checks the stored trail against what checkout was told, with none of the engine's code. */
export async function checkTrail(streamId: number, acknowledged) {
  expect(acknowledged.surprises).toEqual([]);
  const events = (await sql("SELECT body FROM events WHERE stream_id = $1 ORDER BY seq", [streamId])).map((row) =>
    JSON.parse(row.body),
  );
  expect(events.map((event) => event.seq)).toEqual(events.map((_, index) => index));
  const idOf = (seq) => `q_${streamId}_${seq}`;
  const ofType = (...types) => events.filter((event) => types.includes(event.type));

  // Every request was repeated until it was answered, so the trail holds exactly what was acknowledged.
  const told = new Map([...acknowledged.quotes.values()].map((quote) => [quote.id, quote]));
  const quotes = ofType("quote");
  expect(new Map(quotes.map((event) => [idOf(event.seq), event.priceMinor]))).toEqual(
    new Map([...told].map(([id, quote]) => [id, quote.priceMinor])),
  );
  const outcomes = ofType("outcome", "late-purchase").map((event) => [idOf(event.quote), event.bought ?? true]);
  expect(outcomes.sort()).toEqual([...acknowledged.outcomes].sort());
  expect(
    ofType("refund")
      .map((event) => idOf(event.quote))
      .sort(),
  ).toEqual([...acknowledged.refunds].sort());

  const openUntil = new Map();
  for (const quote of quotes) {
    const { customerId } = told.get(idOf(quote.seq));
    expect(quote.first).toBe(!openUntil.has(customerId));
    expect(quote.atMs).toBeGreaterThanOrEqual(openUntil.get(customerId) ?? 0);
    openUntil.set(customerId, quote.closesAtMs);
  }
  checkCover(events);
  expect(quotes.filter((quote) => quote.priceMinor !== quote.baselineMinor).length).toBeGreaterThan(quotes.length / 4);
  expect(ofType("late-purchase").length).toBeGreaterThan(0);
}

/** Recounts each budget from the events, and requires its reserve before every price that left the baseline. */
function checkCover(events) {
  const { terms } = events.find((event) => event.type === "started");
  const { lowerBoundMinor, laterLowerBoundMinor } = terms.certificate;
  const bound = { first: lowerBoundMinor, later: laterLowerBoundMinor ?? lowerBoundMinor };
  const charge = (quote) => (1 - terms.beta) * bound[quote.book];
  const budget = { first: terms.allowanceMinor, later: terms.allowanceMinor };
  const open = [];
  for (const event of events) {
    if (event.type === "quote") {
      if (event.lane === "admitted") budget[event.book] -= charge(event);
      if (event.priceMinor !== event.baselineMinor) {
        expect(event.lane).toBe("admitted");
        expect(budget[event.book] + 1e-3).toBeGreaterThanOrEqual(event.reserveMinor);
      }
      open.push(event);
    } else if (event.type === "late-purchase" || event.bought) {
      const quote = events[event.quote];
      if (quote.lane === "admitted" || quote.settled) budget[quote.book] += quote.priceMinor;
      else quote.waitingMinor = quote.priceMinor;
    } else if (event.type === "settled") {
      for (const quote of open.splice(0, event.count)) {
        quote.settled = true;
        if (quote.lane === "baseline") budget[quote.book] += (quote.waitingMinor ?? 0) - charge(quote);
      }
    }
  }
}
