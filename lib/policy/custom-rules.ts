import { Environment } from "@marcbachmann/cel-js";
import { z } from "zod";

/** What a rule can read: each variable's CEL type and meaning. Money is in major units. */
export const RULE_VARIABLES = {
  product: ["string", "The product's key"],
  currency: ["string", "Its ISO 4217 code"],
  learner: ["string", "pooled, classic or collect"],
  features: ["list<map<string, string>>", "Each has a name, a type and a class"],
  beta: ["double", "The slack, as a share: 0.05 is 5%"],
  delta: ["double", "The chance that the floor is broken"],
  allowance: ["double", "The opening allowance"],
  allowanceDays: ["double", "The allowance, in days of baseline revenue"],
  lowestPrice: ["double", "The bottom of the corridor"],
  highestPrice: ["double", "The top of the corridor"],
  step: ["double", "The step ε"],
  lowestBaseline: ["double", "The lowest baseline price"],
  highestBaseline: ["double", "The highest baseline price"],
  lowerBound: ["double", "Certified baseline revenue per offer"],
  relativeRadius: ["double", "The radius, as a share of the estimate"],
  holdoutShare: ["double", "The share of customers held out"],
  randomShareCap: ["double", "The cap on the share of randomized prices"],
  ramp: ["list<double>", "The share of customers at each step; 0.0 is shadow"],
} as const;

interface CelValues {
  string: string;
  double: number;
  "list<double>": number[];
  "list<map<string, string>>": Record<string, string>[];
}
export type RuleFacts = { [Name in keyof typeof RULE_VARIABLES]: CelValues[(typeof RULE_VARIABLES)[Name][0]] };

const environment = new Environment({ limits: { maxAstNodes: 300, maxDepth: 30, maxListElements: 50 } });
for (const [name, [type]] of Object.entries(RULE_VARIABLES)) environment.registerVariable(name, type);

const firstLine = (error: unknown) => (error instanceof Error ? error.message : String(error)).split("\n")[0];

// Rules run while every other governance change waits, so whatever could run for long is refused.
function expressionFault(expression: string): string | null {
  if (/\b(matches|bind)\s*(\(|\/\/)/.test(expression))
    return "Rules cannot use matches or bind. Try contains or startsWith";
  const loops = expression.match(/\b(all|exists|exists_one|map|filter)\s*(\(|\/\/)/g) ?? [];
  if (loops.length > 2) return "A rule can loop over lists at most twice. Split it into several rules";
  const checked = environment.check(expression);
  if (!checked.valid) return firstLine(checked.error);
  return checked.type === "bool" ? null : `A rule must be true or false, but this is of type ${checked.type}`;
}

export const customRuleSchema = z.strictObject({
  name: z.string().trim().min(1, "Name the rule").max(80),
  /** A launch passes when this is true. */
  expression: z
    .string()
    .trim()
    .min(1, { error: "Write the rule's condition", abort: true })
    .max(1_000, { abort: true })
    .superRefine((expression, context) => {
      const message = expressionFault(expression);
      if (message) context.addIssue({ code: "custom", message });
    }),
  remedy: z.string().trim().min(1, "Say what a requester should do when the rule fails").max(500),
});
export type CustomRule = z.infer<typeof customRuleSchema>;

/** A rule that cannot be evaluated does not hold. */
export function evaluateRule(rule: CustomRule, facts: RuleFacts): { holds: boolean; error: string | null } {
  try {
    return { holds: environment.evaluate(rule.expression, facts) === true, error: null };
  } catch (error) {
    return { holds: false, error: firstLine(error) };
  }
}
