import { RiDownloadLine } from "@remixicon/react";
import { Actions, ButtonLink, CodeBlock, Section } from "@/app/_components";

export function OfflineSection({ mayExport }: { mayExport: boolean }) {
  const download = (path: string, label: string, variant?: "primary") => (
    <ButtonLink href={`/api/v1/audit/${path}`} variant={variant}>
      <RiDownloadLine aria-hidden />
      {label}
    </ButtonLink>
  );
  return (
    <Section
      title="Verify it yourself"
      description="The verifier needs no database or network. Keep the public key and some checkpoints where this server’s administrators cannot reach them: a history rewritten by someone who holds the signing key shows only against a checkpoint that you kept."
    >
      <Actions>
        {download("public-key", "Public key")}
        {download("checkpoints", "Latest checkpoints")}
        {mayExport && download("export", "Export the whole trail", "primary")}
      </Actions>
      <CodeBlock
        wrap
        label="On your own machine"
        code="npx floorline verify export.jsonl --key public-key.txt --since checkpoints.txt"
      />
      <p className="text-muted">
        Make the export last, since it must extend your checkpoints. It holds customers’ data, so only auditors and
        admins can make one, and each is recorded in the trail.
      </p>
    </Section>
  );
}
