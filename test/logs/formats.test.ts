import { gzipSync } from "node:zlib";
import { strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { openSheet } from "@/lib/logs/formats/open-sheet";
import { MAX_FILE_BYTES } from "@/lib/logs/limits";
import { logHash } from "@/lib/logs/log-hash";
import { SAMPLE_POLICY, sampleOffers } from "@/lib/logs/sample-log";
import { delimited, FORMATS, readContent, workbook } from "../support/log-files";

const offers = sampleOffers(250).map((offer) => ({ ...offer, region: offer.region.replace("west", "Zürich") }));
const clean = delimited(offers);
const hashOf = async (content, policy = SAMPLE_POLICY) => logHash((await readContent(content, policy)).table).hash;

describe("the same offers", () => {
  it.each(Object.keys(FORMATS))("read the same as %s", async (format) => {
    const log = await readContent(await FORMATS[format](offers), SAMPLE_POLICY);
    expect(log.format).toBe(format);
    expect(log.records.map(({ priceMinor, bought, features }) => [priceMinor / 100, bought, features])).toEqual(
      offers.map(({ price, bought, region, basket, member }) => [
        price,
        bought,
        { region: region.toLowerCase(), basket, member },
      ]),
    );
    expect(log.newestOfferMs).toBe(Date.parse(offers.at(-1).offered_at));
  });

  const european = offers.map((offer) => ({
    ...offer,
    basket: String(offer.basket).replace(".", ","),
    price: `${offer.price},00 $`,
    bought: offer.bought ? "Ja" : "Nein",
  }));
  const [header, ...lines] = clean.trimEnd().split("\n");
  it.each(
    Object.entries({
      "a byte order mark and CRLF": `\ufeff${clean.replaceAll("\n", "\r\n")}`,
      "old Mac line ends": clean.replaceAll("\n", "\r"),
      "mixed line ends": clean.replace(/(true|false)\n/g, (end, word) => (word === "true" ? "true\r\n" : end)),
      "UTF-16": Buffer.from(`\ufeff${delimited(offers, "\t")}`, "utf16le"),
      "UTF-16 with no byte order mark": Buffer.from(clean, "utf16le"),
      "big-endian UTF-16 with no byte order mark": Buffer.from(clean, "utf16le").swap16(),
      "big-endian UTF-16": Buffer.from(`\ufeff${clean}`, "utf16le").swap16(),
      "Windows-1252": Buffer.from(clean, "latin1"),
      "semicolons, decimal commas, currency signs and German": delimited(european, ";"),
      "a title and a total": `Price test, spring\nExported,yesterday\n\n${clean}\nTotal,,,12000.5,,7500,1\n,,,,,,\n`,
      "other header spellings": clean.replace(header, "Customer ,Offered At,REGION,Basket,Member,Price,Bought"),
      "two files joined": [header, ...lines.slice(0, 99), header, ...lines.slice(99)].join("\n"),
      "every cell quoted": clean.replace(/[^,\n]+/g, '"$&"'),
      "its rows sorted": [header, ...lines.toSorted().reverse()].join("\n"),
    }),
  )("have the clean file's hash with %s", async (_, content) => {
    expect(await hashOf(content)).toBe(await hashOf(clean));
  });

  it("have another hash when any cell differs", async () => {
    const changes = [{ price: 31 }, { bought: !offers[0].bought }, { region: "east" }, { basket: 1 }];
    const files = changes.map((change) => delimited(offers.with(0, { ...offers[0], ...change })));
    expect(new Set(await Promise.all([clean, ...files].map((file) => hashOf(file)))).size).toBe(5);
  });
});

describe("a file longer than one chunk", () => {
  it("keeps characters, quoted line breaks and row numbers whole, when its first accent comes late", async () => {
    const lines = Array.from(
      { length: 30_000 },
      (_, row) => `30,${row % 2},${row < 12_000 ? "plain" : '"東京,\r\n都"'}`,
    );
    lines[25_000] = "thirty,0,plain";
    const log = await readContent(`price,bought,city\r\n${lines.join("\r\n")}`, {
      features: [{ name: "city", type: "category" }],
    });
    expect(log.table.features[0].levels).toEqual(["plain", "東京,\r\n都"]);
    expect(log.table.count).toBe(29_999);
    expect(log.rejected.kept).toMatchObject([{ row: 25_002, reason: 'price is not an amount in USD: "thirty"' }]);
  });

  it("finds a JSON field that is nested, and absent from the first lines", async () => {
    const lines = Array.from({ length: 12_000 }, (_, row) => ({
      price: 30,
      bought: row % 2,
      ...(row > 11_000 && { user: { age: 40 } }),
    }));
    const { records } = await readContent(await FORMATS["JSON Lines"](lines), {
      features: [{ name: "user.age", type: "number" }],
    });
    expect([records[0].features, records.at(-1).features]).toEqual([{ "user.age": null }, { "user.age": 40 }]);
  });
});

it("reads Python's NaN in JSON Lines as a blank, and leaves the same letters in text alone", async () => {
  const features = [
    { name: "size", type: "number" },
    { name: "label", type: "category" },
  ];
  const { records } = await readContent(
    '// export\n{"price": 30, "bought": 0, "size": NaN, "label": "a\\" NaN,}",},\n',
    { features },
  );
  expect(records[0].features).toEqual({ size: null, label: 'a" nan,}' });
});

describe("a workbook", () => {
  const sheet = (price) => [
    ["price", "bought"],
    [price, 1],
    [price, 0],
  ];

  it("is read from the sheet with the policy's columns, and is refused when two have them", async () => {
    const notes = [["Read me"], ["a"], ["b"], ["c"], ["d"]];
    expect((await readContent(await workbook({ Notes: notes, May: sheet(30) }))).table.count).toBe(2);
    const two = await workbook({ May: sheet(30), June: sheet(31) });
    await expect(readContent(two)).rejects.toThrow('Choose one of "May", "June"');
    expect((await readContent(two, { file: { sheet: "June" } })).records[0].priceMinor).toBe(3_100);
  });

  it("is refused before it is read when one stray cell spans a billion others", async () => {
    const parts = unzipSync(await workbook({ May: sheet(30) }));
    const name = "xl/worksheets/sheet1.xml";
    const stray = '<row r="900000"><c r="XFD900000"><v>1</v></c></row></sheetData>';
    parts[name] = strToU8(Buffer.from(parts[name]).toString().replace("</sheetData>", stray));
    await expect(readContent(zipSync(parts))).rejects.toThrow("span more than 10,000,000 cells");
  });
});

describe("a file that cannot be a log", () => {
  const many = (count, cell) => Array.from({ length: count }, (_, index) => cell(index));
  it.each([
    ["", "The file is empty"],
    ["price,bought\n", "column names but no rows"],
    ["cost,bought\n30,1\n", 'no column "price". Its columns are "cost", "bought"'],
    ["price,Price ,price,bought\n30,31,32,1\n", '3 columns called "price"'],
    ['price,bought\n30,1\n"30,0\n30,0\n', "Row 3 has a quotation mark that is not closed"],
    ['price,bought,size\n30,1,"5 inch\n30,0,"small"\n30,0,x\n', "Row 2 has a quotation mark that is not closed"],
    ['[{"price":30,"bought":1}]', "one JSON list"],
    [gzipSync("price,bought\n30,1\n"), "compressed"],
    [zipSync({ "log.csv": strToU8("price") }), "zip archive but not an xlsx workbook"],
    ["PAR1 and then nothing of the kind", "damaged or is not Parquet"],
    [`price,bought,${many(1_000, (index) => `c${index}`)}\n`, "more than 1,000 columns"],
    [`price,bought\n30,${"1".repeat(1_100_000)}`, "Row 2 has more than 1,000,000 characters"],
  ])("is refused with the cause (%#)", async (content, message) => {
    await expect(readContent(content)).rejects.toThrow(message);
  });

  it("is refused for too many levels, and for its size without being read", async () => {
    const content = `price,bought,email\n${many(1_001, (index) => `30,0,${index}@example.com`).join("\n")}`;
    await expect(readContent(content, { features: [{ name: "email", type: "category" }] })).rejects.toThrow(
      '"email" has more than 1,000 different values',
    );
    await expect(openSheet({ byteLength: MAX_FILE_BYTES + 1, slice: null })).rejects.toThrow("more than 2 GB");
  });
});
