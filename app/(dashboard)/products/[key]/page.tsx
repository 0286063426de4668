import { RiCheckLine } from "@remixicon/react";
import { ButtonLink, Columns, Lead, Section, TextLink } from "@/app/_components";
import { requireActor } from "@/app/_server/require-actor";
import { toMajor } from "@/lib/engine/money";
import { formatCompact, formatMoney, formatPercent } from "@/lib/format";
import { can, type Actor } from "@/lib/server/accounts/actor";
import { readProgress } from "@/lib/server/products/progress";
import { readProduct } from "@/lib/server/products/queries";
import { stepsFor, type Step } from "../steps";
import { DetailsSection } from "./details-section";
import { FeaturesSection } from "./features-section";

export const metadata = { title: "Product" };

export default async function ProductPage({ params }: { params: Promise<{ key: string }> }) {
  const actor = await requireActor();
  const product = await readProduct((await params).key);
  const progress = await readProgress(product);
  const steps = stepsFor(product, progress);
  const next = steps.find((step) => !step.isDone);
  const report = progress.certificate?.report;
  const canEdit = can(actor, "products.write");
  return (
    <>
      {report && (
        <Lead>
          With {formatPercent(1 - report.delta / 2, 3)} confidence, the baseline earns at least{" "}
          <strong>{formatMoney(report.lowerBoundMinor, product.currency)} an offer</strong>, or about{" "}
          {formatCompact(toMajor(report.lowerBoundMinor * product.offersPerDay, product.currency), product.currency)} a
          day at the expected traffic.
        </Lead>
      )}
      <Section title={next ? `Next: ${next.title.toLowerCase()}` : "Set up and serving"} flush>
        <ol className="divide-y">
          {steps.map((step, index) => (
            <StepRow key={step.title} step={step} number={index + 1} isNext={step === next} actor={actor} />
          ))}
        </ol>
      </Section>
      <Columns>
        <DetailsSection product={product} canEdit={canEdit} />
        <FeaturesSection product={product} canEdit={canEdit} />
      </Columns>
    </>
  );
}

function StepRow({ step, number, isNext, actor }: { step: Step; number: number; isNext: boolean; actor: Actor }) {
  const { title, isDone, text, action } = step;
  const isAllowed = can(actor, action.permission ?? "view");
  const mark = isDone ? "bg-good-soft text-good" : isNext ? "bg-accent text-surface" : "bg-subtle text-muted";
  return (
    <li
      aria-current={isNext ? "step" : undefined}
      className="flex flex-wrap items-center gap-x-3 gap-y-2 px-4 py-3 sm:px-5"
    >
      <span className={`grid size-6 shrink-0 place-items-center rounded-full text-xs font-semibold ${mark}`}>
        {isDone ? <RiCheckLine role="img" aria-label="Done" className="size-4" /> : number}
      </span>
      <div className="min-w-0 flex-1 basis-56">
        <p className="font-medium">{title}</p>
        <p className="text-muted">{text}</p>
      </div>
      {isDone && <TextLink href={action.href}>{action.label}</TextLink>}
      {isNext && !isAllowed && <span className="text-muted">A product manager does this</span>}
      {isNext && isAllowed && (
        <ButtonLink href={action.href} variant="primary">
          {action.label}
        </ButtonLink>
      )}
    </li>
  );
}
