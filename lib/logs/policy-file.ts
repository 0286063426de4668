import { parseInput } from "@/lib/parse-input";
import { isRefusal, Refusal } from "@/lib/refusal";
import { pastLimit } from "./limits";
import { loggingPolicySchema, type LoggingPolicy } from "./logging-policy";

const MAX_POLICY_BYTES = 500_000;

export function parsePolicyFile(bytes: Uint8Array): LoggingPolicy {
  if (bytes.length > MAX_POLICY_BYTES) throw pastLimit("The policy file is", MAX_POLICY_BYTES / 1_000, "kB");
  try {
    return parseInput(loggingPolicySchema, JSON.parse(new TextDecoder().decode(bytes)));
  } catch (error) {
    if (isRefusal(error)) throw new Refusal("invalid", `The policy file is not valid. ${error.message}`, "policyFile");
    const cause = error instanceof SyntaxError ? error.message.replace(/\p{Cc}/gu, " ") : "it is nested too deeply";
    throw new Refusal("invalid", `The policy file is not JSON in UTF-8: ${cause}`, "policyFile");
  }
}

/** Keys keep the schema's order, which reads better than the canonical one. */
export function policyFileText(policy: LoggingPolicy): string {
  return `${JSON.stringify(loggingPolicySchema.parse(policy), null, 2)}\n`;
}
