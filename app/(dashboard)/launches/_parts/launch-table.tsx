import type { ReactNode } from "react";
import { ButtonLink, Table, TextLink, Time } from "@/app/_components";
import { formatMoney } from "@/lib/format";
import { floorOf } from "@/lib/policy/exposure";
import { failing } from "@/lib/policy/gates/run-gates";
import { actorNames } from "@/lib/server/accounts/queries";
import type { AssessedLaunch } from "@/lib/server/launches/assess-launches";
import { StateBadge } from "./state-badge";

interface Props {
  label: string;
  launches: (AssessedLaunch & { task?: string | null })[];
  empty: ReactNode;
  /** On a product's own page its name is left out. */
  ofOneProduct?: boolean;
}

export async function LaunchTable({ label, launches, empty, ofOneProduct }: Props) {
  const names = await actorNames(launches.map((launch) => launch.requestedBy));
  return (
    <Table
      label={label}
      rows={launches}
      rowKey={(launch) => launch.id}
      empty={empty}
      columns={[
        {
          header: "Launch",
          className: "min-w-44",
          cell: ({ id, number, product, requestedBy, createdAt }) => (
            <>
              <TextLink href={`/launches/${id}`}>
                {ofOneProduct ? `Launch ${number}` : `${product.name}: launch ${number}`}
              </TextLink>
              <p className="text-xs text-muted">
                {names[requestedBy]}, <Time at={createdAt} />
              </p>
            </>
          ),
        },
        {
          header: "State",
          cell: ({ state, gates }) => (
            <>
              <StateBadge state={state} />
              {state === "blocked" && (
                <p className="mt-0.5 max-w-64 text-xs text-muted">Fails “{failing(gates)[0].title}”</p>
              )}
            </>
          ),
        },
        {
          header: "Floor per customer",
          numeric: true,
          cell: ({ revision: { terms } }) => formatMoney(floorOf(terms).floorMinor, terms.currency),
        },
        {
          header: "Allowance",
          numeric: true,
          cell: ({ revision: { terms } }) => formatMoney(terms.allowanceMinor, terms.currency),
        },
        launches.some((launch) => launch.task) && {
          header: "",
          numeric: true,
          cell: ({ id, task }) => (
            <ButtonLink small href={`/launches/${id}`}>
              {task}
            </ButtonLink>
          ),
        },
      ]}
    />
  );
}
