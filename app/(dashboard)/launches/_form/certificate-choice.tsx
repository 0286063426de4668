import { ButtonLink, Callout, TextLink, Time } from "@/app/_components";
import { formatMoney } from "@/lib/format";
import type { CertificateView } from "@/lib/server/certificates/queries";

interface Props {
  chosen: CertificateView;
  newest: CertificateView;
  /** The same form, on another certificate. */
  hrefFor: (certificateId: string) => string;
}

export function CertificateChoice({ chosen, newest, hrefFor }: Props) {
  const newer = newest.id !== chosen.id;
  return (
    <Callout
      tone={newer ? "warn" : "info"}
      action={
        newer && (
          <ButtonLink small href={hrefFor(newest.id)}>
            Use the newest
          </ButtonLink>
        )
      }
    >
      This rests on the <TextLink href={`/certificates/${chosen.id}`}>certificate</TextLink> that the baseline earns at
      least <strong>{formatMoney(chosen.report.lowerBoundMinor, chosen.report.currency)}</strong> a customer, with an
      expiry of <Time at={chosen.expiresAtMs} style="date" />. {newer && "The product has a newer one."}
    </Callout>
  );
}
