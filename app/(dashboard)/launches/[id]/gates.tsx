import { Badge, Section, Table } from "@/app/_components";
import { formatCount } from "@/lib/format";
import type { GateResult } from "@/lib/policy/gates/run-gates";
import type { LaunchProps } from "./launch-props";
import { Waiver } from "./waiver";

function Exception({ gate, ...props }: LaunchProps & { gate: GateResult }) {
  const failed = gate.status === "failed";
  return (
    <li aria-label={gate.title} className="space-y-2 px-4 py-4 sm:px-5">
      <h3 className="flex flex-wrap items-center gap-2 font-semibold">
        <Badge tone={failed ? "bad" : "warn"}>{failed ? "Fails" : "Waived"}</Badge>
        {gate.title}
      </h3>
      <dl className="grid grid-cols-[5rem_minmax(0,1fr)] gap-x-3 gap-y-1 [&>dt]:text-muted">
        <dt>Measured</dt>
        <dd>{gate.measured}</dd>
        <dt>Limit</dt>
        <dd>{gate.limit}</dd>
        <dt>Remedy</dt>
        <dd>{gate.remedy}</dd>
      </dl>
      <Waiver {...props} gate={gate} />
    </li>
  );
}

export function Gates(props: LaunchProps) {
  const { gates, facts } = props.launch;
  const passed = gates.filter((gate) => gate.status === "passed");
  const exceptions = ["failed", "waived"].flatMap((status) => gates.filter((gate) => gate.status === status));
  return (
    <Section
      id="gates"
      title="Gates"
      description={`Checked just now against version ${facts.policyVersion} of the policy. They run again at approval, at the start and at each ramp step.`}
      flush
    >
      {exceptions.length > 0 && (
        <ul className="divide-y border-b">
          {exceptions.map((gate) => (
            <Exception key={gate.id} {...props} gate={gate} />
          ))}
        </ul>
      )}
      <details open={exceptions.length === 0}>
        <summary className="px-4 py-3 font-medium -outline-offset-2 sm:px-5">
          <Badge tone="good">{formatCount(passed.length, "gate")} passed</Badge>
        </summary>
        <Table
          label="Gates that pass"
          rows={passed}
          rowKey={(gate) => gate.id}
          columns={[
            { header: "Gate", className: "min-w-40", cell: (gate) => gate.title },
            { header: "Measured", className: "min-w-36", cell: (gate) => gate.measured },
            { header: "Limit", className: "min-w-32 text-muted", cell: (gate) => gate.limit },
          ]}
        />
      </details>
    </Section>
  );
}
