import { ActionForm, Callout, Facts, Hash, JobProgress, Section, TextLink, Time } from "@/app/_components";
import { VALIDITY_DAYS } from "@/lib/certify/document";
import { formatCount, formatMoney } from "@/lib/format";
import { actorNames } from "@/lib/server/accounts/queries";
import type { AttemptView } from "@/lib/server/certificates/attempts";
import { readLatestReproduction, type CertificateView, type ReproductionView } from "@/lib/server/certificates/queries";
import { reproduce } from "./actions";

const REPRODUCED_FROM = {
  log: "from the whole log",
  offers: "from the log's prices and outcomes, since some features have been erased",
  "kept-scores": "from the scores kept with it, since not all the features behind them are kept",
};

/** Short on screen and whole on paper, where nothing can be copied. */
function WholeHash({ value }: { value: string }) {
  return (
    <>
      <span className="print:hidden">
        <Hash value={value} />
      </span>
      <span className="hidden break-all font-mono text-xs print:inline">{value}</span>
    </>
  );
}

export async function Provenance({ certificate, attempt }: { certificate: CertificateView; attempt: AttemptView }) {
  const { id, report, issuedBy } = certificate;
  const reproduction = await readLatestReproduction(id);
  const names = await actorNames([issuedBy]);
  return (
    <Section
      title="Record"
      description="A certificate is never changed. Anyone can have it computed again from the stored log."
      actions={<ActionForm action={reproduce} hidden={{ id }} submit="Reproduce" variant="secondary" />}
      className="break-inside-avoid"
    >
      {reproduction && <Reproduction {...reproduction} currency={report.currency} />}
      <Facts
        items={[
          { label: "Issued", value: <Time at={certificate.issuedAtMs} />, hint: `Requested by ${names[issuedBy]}` },
          {
            label: "Expires",
            value: <Time at={certificate.expiresAtMs} />,
            hint: `${VALIDITY_DAYS} days after the log's newest offer or, if it has no times, the product's first import. Only newer offers, with their times, extend it.`,
          },
          {
            label: "Log",
            value: <TextLink href={`/logs/${certificate.logId}`}>{attempt.log?.name}</TextLink>,
            hint: `${formatCount(report.rows.used, "row")}, under logging policy v${attempt.log?.policyVersion}`,
          },
          { label: "Log hash", value: <WholeHash value={certificate.logHash} /> },
          {
            label: "Certificate hash",
            value: <WholeHash value={certificate.hash} />,
            hint: "The SHA-256 of the download.",
          },
        ]}
      />
    </Section>
  );
}

function Reproduction({ jobId, result, failure, requestedAtMs, currency }: ReproductionView & { currency: string }) {
  if (!result && !failure) return <JobProgress jobId={jobId} label="Reproducing the certificate" />;
  if (!result || result.differences.length > 0) {
    return (
      <Callout tone="bad" title="The certificate does not reproduce">
        {failure ?? `${result?.differences.join(". ")}.`}
      </Callout>
    );
  }
  return (
    <Callout tone="good" title="The certificate reproduces">
      On <Time at={requestedAtMs} /> the hashes matched, and R̲0 came out as{" "}
      {formatMoney(result.lowerBoundMinor, currency)} {REPRODUCED_FROM[result.from]}.
    </Callout>
  );
}
