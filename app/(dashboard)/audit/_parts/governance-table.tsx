import { Table, TextLink, Time } from "@/app/_components";
import { ROLE_LABELS, type Role } from "@/lib/policy/roles";
import type { GovernanceRow } from "@/lib/server/audit/governance-trail";

const SUBJECT_PATHS = new Map([
  ["launch", "/launches"],
  ["product", "/products"],
  ["certificate", "/certificates"],
  ["log", "/logs"],
  ["quote", "/audit/quotes"],
]);

/** `launch.objection-lifted` reads "Launch objection lifted". */
export function inWords(type: string): string {
  return type.charAt(0).toUpperCase() + type.slice(1).replace(/[.-]/g, " ");
}

export function rolesThen({ actor }: GovernanceRow): string {
  if (actor.kind === "system") return "Automatic";
  return actor.roles.map((role) => ROLE_LABELS[role as Role] ?? role).join(", ");
}

function Subject({ subject, data, subjectName }: GovernanceRow) {
  const [noun, id] = [subject.slice(0, subject.indexOf(":")), subject.slice(subject.indexOf(":") + 1)];
  const path = SUBJECT_PATHS.get(noun);
  const short = id.length > 24 ? `…${id.slice(-8)}` : id;
  const byId =
    noun === "product" || noun === "quote" ? id : noun === "customer" ? "A customer" : `${inWords(noun)} ${short}`;
  const name = subjectName ?? (typeof data.productKey === "string" ? data.productKey : byId);
  return path ? <TextLink href={`${path}/${encodeURIComponent(id)}`}>{name}</TextLink> : name;
}

export function GovernanceTable({ events, empty }: { events: GovernanceRow[]; empty: string }) {
  return (
    <Table
      label="Governance changes"
      rows={events}
      rowKey={(event) => event.seq}
      empty={empty}
      columns={[
        { header: "Time", cell: ({ atMs }) => <Time at={atMs} style="second" />, className: "align-top" },
        {
          header: "Change",
          className: "min-w-52 align-top print:min-w-0",
          cell: ({ type, seq, subject, data }) => (
            <details>
              <summary className="cursor-pointer font-medium print:list-none">{inWords(type)}</summary>
              <pre className="mt-2 max-w-md whitespace-pre-wrap break-all font-mono text-xs text-muted">
                {JSON.stringify({ event: seq, subject, ...data }, null, 2)}
              </pre>
            </details>
          ),
        },
        { header: "Of", cell: (event) => <Subject {...event} />, className: "align-top" },
        { header: "By", cell: ({ actorName }) => actorName, className: "align-top" },
        { header: "Roles held then", cell: rolesThen, className: "max-w-64 align-top text-muted" },
      ]}
    />
  );
}
