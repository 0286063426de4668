import { expect, it } from "vitest";
import { readContent } from "../support/log-files";

async function causesOf(fields: string) {
  const content = `{"price":30,"bought":0,"id":"a","user":{"age":40}}\n{"price":30,"bought":0,${fields}}\n`;
  const { rejected } = await readContent(content, {
    customerColumn: "id",
    features: [{ name: "user.age", type: "number" }],
  });
  return rejected.causes.map(({ cause }) => cause);
}

it.each([
  ['"Bought":1', "the line has bought twice, with different values"],
  ['"id":{"key":"b"}', "the line has an object or a list as id, not one value"],
  ['"id":["b"]', "the line has an object or a list as id, not one value"],
  ['"user":[{"age":40}]', "the line has a value or a list in place of the object that holds user.age"],
  ['"user":{"age":Infinity}', "user.age is not a number"],
])("rejects a line with %s", async (fields, cause) => {
  expect(await causesOf(fields)).toEqual([cause]);
});

it.each([
  '"Bought":0',
  '"note":1,"Note":2,"tags":[1]',
  '"user":null',
  '"user":"b","user.age":40',
  '"a":Infinity,"b":-Infinity',
])("uses a line with %s", async (fields) => {
  expect(await causesOf(fields)).toEqual([]);
});
