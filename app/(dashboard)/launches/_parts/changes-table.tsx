import { Badge, Table } from "@/app/_components";

interface Change {
  label: string;
  before: string | null;
  after: string | null;
  loosens?: boolean;
}

/** Two versions of something, side by side, where they differ. */
export function ChangesTable({
  changes,
  headers,
  empty,
}: {
  changes: Change[];
  headers: [string, string];
  empty?: string;
}) {
  return (
    <Table
      label={`${headers[0]} against ${headers[1]}`}
      rows={changes}
      empty={empty}
      columns={[
        { header: "Term", cell: (change) => change.label },
        { header: headers[0], className: "text-muted", cell: (change) => change.before ?? "None" },
        { header: headers[1], className: "font-medium", cell: (change) => change.after ?? "Removed" },
        changes.some((change) => change.loosens !== undefined) && {
          header: "Effect",
          cell: ({ loosens }) => <Badge tone={loosens ? "warn" : "good"}>{loosens ? "Loosens" : "No looser"}</Badge>,
        },
      ]}
    />
  );
}
