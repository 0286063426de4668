import { Facts, Hash, Section, TextLink } from "@/app/_components";
import { isPersonal } from "@/lib/engine/features";
import { describeTerms } from "@/lib/policy/describe-terms";
import type { AssessedLaunch } from "@/lib/server/launches/assess-launches";

export function TermsList({ launch: { revision } }: { launch: AssessedLaunch }) {
  const { terms } = revision;
  const links: Record<string, string> = { Certificate: `/certificates/${revision.certificateId}`, Policy: "/policy" };
  const personal = terms.features.some(isPersonal) && terms.learner.kind !== "collect";
  const hints: Record<string, string | false> = {
    Features: personal && "Personal data can affect prices, so quotes carry a notice where a rule gives one",
  };
  const described = Object.entries(describeTerms(terms)).filter(([, text]) => text !== "");
  return (
    <Section title="Terms" description="An approval is of exactly these.">
      <Facts
        items={[
          ...described.map(([label, text]) => ({
            label,
            value: label in links ? <TextLink href={links[label]}>{text}</TextLink> : text,
            hint: hints[label],
          })),
          { label: "Revision hash", value: <Hash value={revision.hash} /> },
        ]}
      />
    </Section>
  );
}
