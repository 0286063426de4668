import { describe, expect, it } from "vitest";
import { readContent } from "../support/log-files";

describe("a second header", () => {
  const joined = (header) => readContent(`price,bought,mobile\n30,0,1\n${header}\n30,1,0\n`);

  it.each(["price,mobile,bought", "Bought,Price,Mobile", "id,price,bought,mobile"])(
    "is refused as %s",
    async (header) => {
      await expect(joined(header)).rejects.toThrow("Row 3 is a second header");
    },
  );

  it.each(["price,bought,phone", "free,bought,1"])("is not seen in %s, which moves no column in use", async (line) => {
    expect((await joined(line)).table.count).toBe(2);
  });
});
