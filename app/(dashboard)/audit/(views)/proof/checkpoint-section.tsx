import { Actions, ButtonLink, Callout, Hash, Section, Table, Time } from "@/app/_components";
import { MINUTE_MS } from "@/lib/durations";
import { formatDuration, formatNumber } from "@/lib/format";
import { readAuditHealth } from "@/lib/server/audit/health";
import { readStreamHeads } from "@/lib/server/audit/streams";
import { hrefWith } from "../../_parts/read-query";

export async function CheckpointSection({ mayExport }: { mayExport: boolean }) {
  const [heads, { unsignedForMs }] = await Promise.all([readStreamHeads(), readAuditHealth()]);
  return (
    <>
      {unsignedForMs > MINUTE_MS && (
        <Callout tone="bad" title="Signing has fallen behind">
          An event has waited {formatDuration(unsignedForMs)} for a checkpoint. Run a check: a stream that was changed
          in the database is not signed again.
        </Callout>
      )}
      <Section
        flush
        title="Checkpoints"
        description="A checkpoint signs the root of the Merkle tree over all of a stream’s events so far. New events are signed within seconds."
      >
        <Table
          label="Checkpoints"
          rows={heads}
          columns={[
            {
              header: "Stream",
              cell: ({ streamId, productName }) => `${streamId}. ${productName ?? "Governance"}`,
              className: "whitespace-nowrap font-medium",
            },
            { header: "Events", numeric: true, cell: ({ size }) => formatNumber(size) },
            { header: "Signed", numeric: true, cell: ({ signedSize }) => formatNumber(signedSize) },
            {
              header: "Last signed",
              cell: ({ signedAt }) => (signedAt ? <Time at={signedAt} style="second" /> : "Not yet"),
            },
            { header: "Root", cell: ({ note }) => note && <Hash value={note.split("\n")[2]} /> },
            {
              header: "",
              cell: ({ streamId, productKey, note }) => (
                <Actions>
                  {note && (
                    <ButtonLink small href={hrefWith("/api/v1/audit/checkpoints", { stream: streamId })}>
                      Checkpoint
                    </ButtonLink>
                  )}
                  {mayExport && productKey && (
                    <ButtonLink small href={hrefWith("/api/v1/audit/export", { product: productKey })}>
                      Export
                    </ButtonLink>
                  )}
                </Actions>
              ),
            },
          ]}
        />
      </Section>
    </>
  );
}
