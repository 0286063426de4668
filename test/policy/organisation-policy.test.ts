import { expect, test } from "vitest";
import { parseInput } from "@/lib/parse-input";
import { DEFAULT_POLICY, LIMIT_NAMES, organisationPolicySchema } from "@/lib/policy/organisation-policy";
import { policyChanges } from "@/lib/policy/policy-changes";

const rule = (expression, remedy = "Mend it") => ({ name: "Ours", expression, remedy });
const loosens = (before, after) =>
  policyChanges({ ...DEFAULT_POLICY, ...before }, { ...DEFAULT_POLICY, ...after }).map((change) => change.loosens);

test.each(LIMIT_NAMES)("%s loosens in one direction only", (name) => {
  const isFloor = name === "quorum" || name.startsWith("min");
  expect(loosens({ [name]: 1 }, { [name]: 2 })).toEqual([!isFloor]);
  expect(loosens({ [name]: 2 }, { [name]: 1 })).toEqual([isFloor]);
});

test.each([
  ["adding", [], [rule("beta < 0.1")], [false]],
  ["removing", [rule("beta < 0.1")], [], [true]],
  ["editing", [rule("beta < 0.1")], [rule("beta < 0.05")], [true]],
  ["rewording the remedy of", [rule("beta < 0.1")], [rule("beta < 0.1", "Lower it")], [false]],
  ["keeping", [rule("beta < 0.1")], [rule("beta < 0.1")], []],
])("%s a rule", (_name, before, after, expected) =>
  expect(loosens({ rules: before }, { rules: after })).toEqual(expected),
);

test("the defaults are a valid policy", () => {
  expect(organisationPolicySchema.parse(DEFAULT_POLICY)).toEqual(DEFAULT_POLICY);
});

test.each([
  [{ quorum: 0 }, "quorum: Expected a whole number from 1 to 10"],
  [{ rules: [rule("betta < 0.1")] }, "betta"],
  [{ rules: [rule("beta <")] }, "rules.0.expression"],
  [{ rules: [rule("beta + 1.0")] }, "true or false"],
  [{ rules: [rule("product.matches('(a+)+$')")] }, "cannot use matches"],
  [{ rules: [rule("ramp.all(a, ramp.all(b, ramp.all(c, a < c)))")] }, "at most twice"],
  [{ rules: [rule(`${"(".repeat(400)}true${")".repeat(400)}`)] }, "rules.0.expression"],
  [{ rules: [rule("true"), rule("false")] }, "same name"],
])("a bad policy is refused with its cause (%#)", (fields, cause) => {
  expect(() => parseInput(organisationPolicySchema, { ...DEFAULT_POLICY, ...fields })).toThrow(cause);
});
