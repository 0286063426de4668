import { Callout, CodeBlock, Section, TextLink } from "@/app/_components";
import { formatCount, formatMoney } from "@/lib/format";
import type { QuoteExplanation } from "@/lib/server/audit/explain-quote";

export function ReplaySection({ quote: { replay, event, row, isDrawKeyPublic } }: { quote: QuoteExplanation }) {
  return (
    <Section title="Replay">
      {replay === null ? (
        <Callout title="This price can no longer be replayed">
          Its inputs are erased. Its proof and its budget step still verify.
        </Callout>
      ) : replay.differences.length > 0 ? (
        <Callout tone="bad" title="This price does not replay">
          {replay.differences.join(". ")}.
        </Callout>
      ) : (
        <Callout
          tone="good"
          title={`Replay gives ${formatMoney(event.priceMinor, row.product.currency)}, the same price`}
        >
          It was worked out again just now from the recorded inputs, model, terms
          {event.draw === null ? "" : ", draw key"} and budget.
        </Callout>
      )}
      {event.draw !== null && (
        <p className="text-muted">
          {isDrawKeyPublic
            ? "That day’s draw key is in the trail, so anyone can recompute the draw."
            : "The draw key stays secret until the day ends (UTC). From then on anyone can recompute the draw."}
        </p>
      )}
    </Section>
  );
}

export function ProofSection({ quote: { proof, event } }: { quote: QuoteExplanation }) {
  if ("problem" in proof) {
    return (
      <Section title="Proof">
        <Callout tone="bad" title="This event cannot be proved">
          {proof.problem}.
        </Callout>
      </Section>
    );
  }
  return (
    <Section title="Proof">
      <Callout tone="good" title="It is in a signed checkpoint">
        {formatCount(proof.proof.length, "hash", "hashes")} lead from event {event.seq} to the signed root of{" "}
        {formatCount(proof.size, "event")}. To rely on none of this server’s word,{" "}
        <TextLink href="/audit/proof">verify an export yourself</TextLink>.
      </Callout>
      <details className="space-y-3">
        <summary className="cursor-pointer font-medium">The event, its path and the checkpoint</summary>
        <CodeBlock wrap label="Event" code={proof.event} />
        <CodeBlock wrap label="Inclusion proof" code={proof.proof.join("\n")} />
        <CodeBlock wrap label="Checkpoint" code={proof.checkpoint} />
      </details>
    </Section>
  );
}
