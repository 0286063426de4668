import { Badge, Facts, Section, TextLink } from "@/app/_components";
import type { QuoteExplanation } from "@/lib/server/audit/explain-quote";
import { inputText } from "../../_parts/input-text";

export function CustomerSection({ quote: { customer, isErased, started } }: { quote: QuoteExplanation }) {
  const { features } = started.terms;
  const used =
    features.length === 0
      ? "The model uses no inputs."
      : `The model’s inputs: ${features.map(({ name }) => name).join(", ")}.`;
  if (!customer) {
    const why = isErased
      ? "This customer’s data has been erased. The trail keeps only a salted hash of it."
      : "Only auditors and admins can see a customer’s data.";
    return (
      <Section title={<>Customer and inputs {isErased && <Badge>Erased</Badge>}</>} description={`${why} ${used}`} />
    );
  }
  return (
    <Section title="Customer and inputs" description="Your seeing this is recorded in the trail.">
      <Facts
        items={[
          {
            label: "Customer",
            value: (
              <TextLink href={`/audit/customers/${customer.ticket}`} className="break-all">
                {customer.customerId}
              </TextLink>
            ),
          },
          customer.orderId !== null && { label: "Order", value: <span className="break-all">{customer.orderId}</span> },
          { label: "Jurisdiction", value: customer.jurisdiction ?? "Not given" },
          customer.optOut && { label: "Opted out", value: "Yes" },
          ...Object.entries(customer.features).map(([name, value]) => ({
            label: name,
            value: (
              <>
                <span className="mr-2 break-all">{inputText(value)}</span>
                <Badge icon={false}>
                  {features.find((feature) => feature.name === name)?.class ?? "baseline"} input
                </Badge>
              </>
            ),
          })),
        ]}
      />
    </Section>
  );
}
