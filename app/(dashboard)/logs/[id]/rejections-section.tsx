import { ButtonLink, Section, Table } from "@/app/_components";
import { formatNumber } from "@/lib/format";
import { MAX_KEPT_REJECTIONS } from "@/lib/logs/limits";
import type { RejectionCause } from "@/lib/logs/log-summary";
import { readRejectionReasons, type LogView } from "@/lib/server/logs/queries";

/** A rejected row is the file's own, with ids and every column, so only those who import files see into it. */
export async function RejectionsSection({
  log,
  causes,
  showsRows,
}: {
  log: LogView;
  causes: RejectionCause[];
  showsRows: boolean;
}) {
  const reasons = showsRows
    ? await readRejectionReasons(
        log.id,
        causes.map(({ firstRow }) => firstRow),
      )
    : new Map<number, string>();
  const download = showsRows && (
    <ButtonLink href={`/api/v1/logs/${log.id}/rejected`}>
      {log.rows.rejected > MAX_KEPT_REJECTIONS ? "Download the first rejected rows" : "Download rejected rows"}
    </ButtonLink>
  );
  const verdict = log.blocker ? "" : " They are too few, or too like the rest, to block a certificate.";
  return (
    <Section
      title="Rejected rows"
      description={`Rows are numbered as a spreadsheet shows them.${verdict}`}
      actions={download}
      flush
    >
      <Table
        label="Rejected rows by cause"
        rows={causes}
        columns={[
          { header: "Cause", className: "min-w-48", cell: ({ cause }) => cause },
          { header: "Rows", numeric: true, cell: ({ rows }) => formatNumber(rows) },
          { header: "First at row", numeric: true, cell: ({ firstRow }) => formatNumber(firstRow) },
          showsRows && {
            header: "Which holds",
            cell: ({ cause, firstRow }) => reasons.get(firstRow)?.split(`${cause}: `)[1] ?? "—",
          },
        ]}
      />
    </Section>
  );
}
