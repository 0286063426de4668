import { Badge, FormDialog, Hash, Section, Table, Time } from "@/app/_components";
import { readKeyring } from "@/lib/server/audit/signing-keys";
import { rotateKey } from "../../actions";

export async function KeySection({ mayRotate }: { mayRotate: boolean }) {
  const keys = (await readKeyring()).keys.map(({ text, createdAt }) => ({ text, createdAt })).reverse();
  return (
    <Section
      flush
      title="Signing keys"
      description="No private key is in the database. Each key signs a handover to the next, so any of these public keys verifies today’s export."
      actions={
        mayRotate && (
          <FormDialog
            action={rotateKey}
            trigger="Rotate the key"
            title="Rotate the signing key"
            description="A new key signs from now on. Earlier checkpoints stay valid, and auditors can keep the public key that they have."
            submit="Rotate"
          />
        )
      }
    >
      <Table
        label="Signing keys"
        rows={keys}
        columns={[
          { header: "Public key", cell: ({ text }) => <Hash value={text} length={44} /> },
          { header: "Made", cell: ({ createdAt }) => <Time at={createdAt} /> },
          {
            header: "Status",
            cell: (_, place) => (place === 0 ? <Badge tone="good">In use</Badge> : <Badge>Handed over</Badge>),
          },
        ]}
      />
    </Section>
  );
}
