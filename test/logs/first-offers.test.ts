import fc from "fast-check";
import { expect, it } from "vitest";
import { logHash } from "@/lib/logs/log-hash";
import { delimited, readContent } from "../support/log-files";

const TIMED = { customerColumn: "customer", timeColumn: "day" };

it("marks each customer's earliest offer, whatever the order of the rows", async () => {
  const offer = fc.record({
    customer: fc.constantFrom("a", "b", "c", "A", ""),
    day: fc.constantFrom("2026-01-01", "2026-01-02", "2026-01-03"),
    price: fc.constantFrom(25, 30),
    bought: fc.constantFrom(0, 1),
  });
  const property = fc.asyncProperty(fc.array(offer, { maxLength: 20 }), async (some) => {
    const rows = [{ customer: "z", day: "2026-01-01", price: 30, bought: 0 }, ...some];
    const { table } = await readContent(delimited(rows), TIMED);
    for (const customer of new Set(rows.map((row) => row.customer))) {
      const own = rows.filter((row) => row.customer === customer);
      const firsts = rows.filter((row, index) => row.customer === customer && table.first[index]);
      const earliest = own.map(({ day }) => day).sort()[0];
      expect(firsts).toEqual(customer === "" ? own : [expect.objectContaining({ day: earliest })]);
    }
    const reversed = await readContent(delimited(rows.toReversed()), TIMED);
    expect(logHash(reversed.table).hash).toBe(logHash(table).hash);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

it("needs times, or a declared order, only when a customer returns", async () => {
  const content = "customer,price,bought\na,30,1\nb,30,0\na,30,0\n";
  await expect(readContent(content, { customerColumn: "customer" })).rejects.toThrow("nothing says which came first");
  expect([...(await readContent(content, { customerColumn: "customer", inTimeOrder: true })).table.first]).toEqual([
    1, 1, 0,
  ]);
  expect((await readContent(content.replace("\na", "\nc"), { customerColumn: "customer" })).table.count).toBe(3);
});

it.each([
  [TIMED, "a,2026-01-02,30,1\na,2026-01-01,x,0", 0],
  [TIMED, "a,2026-01-03,x,0\na,2026-01-02,30,1\na,2026-01-01,x,0", 0],
  [TIMED, "a,2026-01-01,30,1\na,2026-01-02,x,0", 1],
  [TIMED, "a,2026-01-01,30,1\na,soon,30,0", 0],
  [TIMED, "a,2026-01-01,30,0\na,soon,30,1", 1],
  [{ customerColumn: "customer", inTimeOrder: true }, "a,,x,0\na,,30,1", 0],
  [{ customerColumn: "customer", inTimeOrder: true }, "a,,30,1\na,,x,0", 1],
])("does not take an offer for the first when an earlier one was rejected (%#)", async (policy, rows, first) => {
  const { table } = await readContent(`customer,day,price,bought\nz,2026-01-01,30,0\n${rows}\n`, policy);
  expect([...table.first]).toEqual([1, first]);
});

it("dates a log by its newest time that has passed", async () => {
  const content = "customer,day,price,bought\na,2020-01-05,30,0\nb,2099-12-31,30,1\n";
  expect((await readContent(content, TIMED)).newestOfferMs).toBe(Date.parse("2020-01-05"));
});

it("rejects an id that a spreadsheet has rounded, which would join different customers", async () => {
  const { rejected } = await readContent("customer,price,bought\n1.23457E+15,30,1\n7,30,0\n", {
    customerColumn: "customer",
  });
  expect(rejected.causes[0].cause).toContain("digits were lost");
});
