import { Facts } from "@/app/_components";
import { describeBaseline, describeRandomization } from "@/lib/logs/describe-policy";
import { policyBaseline, type LoggingPolicy } from "@/lib/logs/logging-policy";
import { policyColumns } from "@/lib/logs/policy-columns";
import { TYPE_LABELS } from "./labels";

export function PolicyFacts({ policy }: { policy: LoggingPolicy }) {
  const { currency, features, description } = policy;
  const columns = Object.entries(policyColumns(policy)).filter(([, name]) => name);
  return (
    <Facts
      items={[
        description ? { label: "Description", value: description } : null,
        { label: "Baseline", value: describeBaseline(policyBaseline(policy), currency) },
        { label: "Other prices", value: describeRandomization(policy) },
        {
          label: "Columns",
          value: columns.map(([part, name]) => (part === name ? name : `${name} (${part})`)).join(", "),
        },
        {
          label: "Features",
          value: features.map(({ name, type }) => `${name} (${TYPE_LABELS[type].toLowerCase()})`).join(", ") || "None",
        },
      ]}
    />
  );
}
