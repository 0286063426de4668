import { expect, test } from "vitest";
import { localPath } from "@/app/(auth)/sign-in/local-path";
import { readForm } from "@/app/_server/read-form";

function read(query) {
  const form = new FormData();
  for (const [name, value] of new URLSearchParams(query)) form.append(name, value);
  return readForm(form);
}

test("a form's fields nest and collect, and blank ones are absent", () => {
  expect(read("name=a%0D%0Ab&note=+&roles[]=admin&limits.steps[]=1&limits.steps[]=2&limits.slack=0")).toEqual({
    name: "a\nb",
    roles: ["admin"],
    limits: { steps: ["1", "2"], slack: "0" },
  });
});

test("odd names stay plain fields, and text that cannot be stored is refused", () => {
  expect(Object.keys(read("__proto__.polluted=1&constructor.prototype.polluted=1"))).toHaveLength(2);
  expect({}).not.toHaveProperty("polluted");
  expect(() => read("a=1&a.b=2")).toThrow("both a field and a group");
  expect(() => read("name=a%00")).toThrow("NUL");
});

test("signing in never leads to another site", () => {
  expect(localPath("/audit/quotes?reason=random")).toBe("/audit/quotes?reason=random");
  for (const path of [
    undefined,
    "https://example.com",
    "//example.com",
    "/\\example.com",
    "/\t/example.com",
    "javascript:0",
  ])
    expect(localPath(path)).toBe("/");
});
