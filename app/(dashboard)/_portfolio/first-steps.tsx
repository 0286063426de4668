import { RiCheckLine } from "@remixicon/react";
import { ButtonLink, Section } from "@/app/_components";
import type { PortfolioEntry } from "@/lib/server/monitoring/read-portfolio";

/** `path` is under the product's page. */
export const STEPS = [
  { title: "Add a product", text: "Its currency, today's price and what you know about each customer.", path: "" },
  { title: "Import a log", text: "Past offers: the price shown, and whether it sold.", path: "/logs" },
  { title: "Certify the baseline", text: "What today's price earns, at the least.", path: "/certificates" },
  {
    title: "Request a launch",
    text: "The range of prices to try, and how far revenue may dip.",
    path: "/launches/new",
  },
  {
    title: "Get it approved",
    text: "A second person reviews the floor in money. Then it can start.",
    path: "/launches",
  },
  { title: "Connect checkout", text: "Ask for a price, and report each purchase.", path: "/integrate" },
];

const APPROVAL_STEP = 4;

/** The index of the step that a product has yet to take. */
export function nextStep({ serving, openLaunches, hasCertificate, hasLog }: PortfolioEntry): number {
  return serving ? 5 : openLaunches > 0 ? APPROVAL_STEP : hasCertificate ? 3 : hasLog ? 2 : 1;
}

export function FirstSteps({ products, mayAdd }: { products: PortfolioEntry[]; mayAdd: boolean }) {
  const furthest = products.toSorted((one, other) => nextStep(other) - nextStep(one)).at(0);
  const current = furthest ? nextStep(furthest) : 0;
  const href = furthest ? `/products/${furthest.key}${STEPS[current].path}` : "/products/new";
  return (
    <Section flush title="From a log to a first price" description={furthest && `Next for ${furthest.name}.`}>
      <ol className="divide-y">
        {STEPS.map(({ title, text }, step) => (
          <li
            key={title}
            aria-current={step === current ? "step" : undefined}
            className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3 sm:px-5"
          >
            <span
              className={`grid size-7 shrink-0 place-items-center rounded-full text-xs font-semibold ${
                step < current
                  ? "bg-good-soft text-good"
                  : step === current
                    ? "bg-accent text-surface"
                    : "bg-subtle text-muted"
              }`}
            >
              {step < current ? <RiCheckLine role="img" aria-label="Done" className="size-4" /> : step + 1}
            </span>
            <div className="min-w-0 flex-1 basis-48">
              <p className="font-medium">{title}</p>
              <p className="text-muted">{text}</p>
            </div>
            {step === current &&
              (mayAdd || step >= APPROVAL_STEP ? (
                <ButtonLink variant="primary" href={href}>
                  {step === APPROVAL_STEP ? "See the request" : title}
                </ButtonLink>
              ) : (
                <span className="text-muted">Waiting for a product manager</span>
              ))}
          </li>
        ))}
      </ol>
    </Section>
  );
}
