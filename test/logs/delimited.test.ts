import { describe, expect, it } from "vitest";
import { readContexts } from "@/lib/logs/read-contexts";
import { withLogFile } from "@/lib/server/logs/log-file";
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

  it("is refused in a recent sample, where it would pass for more levels, but a level may be its column's name", async () => {
    const features = ["region", "member", "student"].map((name) => ({ name, type: "category" }));
    const read = (row) =>
      withLogFile(Buffer.from(`region,member,student\nwest,visitor,other\n${row}\n`), (file) =>
        readContexts(file, { currency: "USD", features }),
      );
    await expect(read("member,region,student")).rejects.toThrow("Row 3 is a second header");
    expect((await read("north,member,student")).count).toBe(2);
  });
});

it("reads UTF-16 that has no byte order mark and nothing outside ASCII", async () => {
  const littleEndian = Buffer.from("price,bought\n30,0\n30,1\n", "utf16le");
  for (const bytes of [littleEndian, Buffer.from(littleEndian).swap16()])
    expect((await readContent(bytes)).table.count).toBe(2);
});

describe("quotation marks", () => {
  const notes = (rows) => readContent(`price,bought,note\n${rows}`, { features: [{ name: "note", type: "category" }] });

  it.each(['30,0,"\n30,1,x\n30,0,x\n30,1,"\n', '30,0,"\r\n30,1,"\r\n', '30,",x\n30,1,x\n30,0,x\n30,1,"\n'])(
    "refuse the file when they enclose rows: %j",
    async (rows) => {
      await expect(notes(`30,0,x\n${rows}`)).rejects.toThrow("Row 3 has a quotation mark that makes one cell");
    },
  );

  it.each([
    ['"ann\n12 high street, leeds, uk\nred, green, blue"', "ann\n12 high street, leeds, uk\nred, green, blue"],
    [' "a, b"', "a, b"],
    ['"a, "", b"', 'a, ", b'],
    [' "a" or b', '"a" or b'],
  ])("are read in the cell %j", async (cell, note) => {
    expect((await notes(`30,0,${cell}\n`)).records[0].features).toEqual({ note });
  });

  it.each(['"price", "bought"\n"30", "0"\n"30", "1"', '\ufeff"price","bought"\n30,0\n\ufeff"price","bought"\n30,1\n'])(
    "are read after a space or a byte order mark: %j",
    async (content) => {
      const { table, rejected } = await readContent(content);
      expect([table.count, rejected.count]).toEqual([2, 0]);
    },
  );
});
