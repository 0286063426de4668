import { expect, it } from "vitest";
import { customerKey, NO_CUSTOMER } from "@/lib/logs/customer-key";
import { readContent } from "../support/log-files";

const readId = (id) => readContent(`price;bought;id\n30;0;c1\n30;0;${id}\n`, { customerColumn: "id" });

it.each(["NULL", "NA", "\\N", " nan ", "Guest", "(not set)", "00000000-0000-0000-0000-000000000000"])(
  "takes the id %j for a blank",
  async (id) => {
    expect((await readId(id)).customers[1]).toBe(NO_CUSTOMER);
  },
);

it("takes 0 for a customer, unless it has so many offers that it may stand for guests", async () => {
  expect((await readId("0")).customers[1]).toBe(customerKey("0"));
  const panel = `price,bought,id\n${"30,0,0\n30,0,1\n".repeat(30)}`;
  expect((await readContent(panel, { customerColumn: "id", inTimeOrder: true })).table.count).toBe(60);
  const guests = readContent(`price,bought,id\n${"30,0,0\n".repeat(21)}`, { customerColumn: "id", inTimeOrder: true });
  await expect(guests).rejects.toThrow("If it stands for guests");
});

it.each(["1.23457E+15", "1.23450e+15", "1,2e+15", "1E+15"])("rejects the rounded id %s", async (id) => {
  expect((await readId(id)).rejected.kept[0].reason).toContain("digits were lost");
});

it.each([
  ["17", "17.0", true],
  ["170", " 170.00", true],
  ["17", "170", false],
  ["17", "017", false],
  ["1.1", "1.10", false],
  ["v1", "v1.0", false],
  ["ab", "AB", false],
])("says whether %j and %j are one customer: %s", (left, right, isSame) => {
  expect(customerKey(left) === customerKey(right)).toBe(isSame);
});
