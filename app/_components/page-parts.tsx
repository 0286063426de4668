import { RiArrowLeftSLine } from "@remixicon/react";
import Link from "next/link";
import type { ReactNode } from "react";

interface PageHeaderProps {
  title: ReactNode;
  description?: ReactNode;
  /** The pages above this one. */
  breadcrumbs?: { label: string; href: string }[];
  badge?: ReactNode;
  actions?: ReactNode;
}

export function PageHeader({ title, description, breadcrumbs, badge, actions }: PageHeaderProps) {
  return (
    <header>
      {breadcrumbs && (
        <nav aria-label="Breadcrumbs" className="mb-1.5 flex flex-wrap gap-x-2 text-muted print:hidden">
          <RiArrowLeftSLine aria-hidden className="-mx-1 mt-0.5 size-4" />
          {breadcrumbs.map(({ label, href }, index) => (
            <span key={href} className="min-w-0">
              {index > 0 && (
                <span aria-hidden className="mr-2">
                  /
                </span>
              )}
              <Link href={href} prefetch={false} className="rounded-sm hover:text-ink hover:underline">
                {label}
              </Link>
            </span>
          ))}
        </nav>
      )}
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
        <div className="min-w-0 flex-1 basis-80">
          <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
            <h1 className="min-w-0 text-2xl font-semibold tracking-tight">{title}</h1>
            {badge}
          </div>
          {description && <div className="mt-1 max-w-3xl text-muted">{description}</div>}
        </div>
        {actions && <Actions>{actions}</Actions>}
      </div>
    </header>
  );
}

export function Actions({ children }: { children: ReactNode }) {
  return <div className="flex min-h-6 flex-wrap items-center gap-2">{children}</div>;
}

/** The sentence that a page opens with. Put its figures in `<strong>`. */
export function Lead({ children }: { children: ReactNode }) {
  return <p className="max-w-4xl text-lg leading-relaxed [&_strong]:font-semibold">{children}</p>;
}

interface SectionProps {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** No padding, for a table or list that runs to the card's edges. */
  flush?: boolean;
  id?: string;
  className?: string;
  children?: ReactNode;
}

export function Section({ title, description, actions, flush, id, className = "", children }: SectionProps) {
  const body = flush
    ? `overflow-hidden rounded-b-lg ${title ? "border-t" : "rounded-t-lg"}`
    : `space-y-4 px-4 pb-5 sm:px-5 ${title ? "" : "pt-5"}`;
  return (
    <section
      id={id}
      className={`min-w-0 scroll-mt-16 rounded-lg border bg-surface shadow-sm print:shadow-none ${className}`}
    >
      {title && (
        <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-2 p-4 sm:px-5">
          <div className={`min-w-0 grow ${description ? "basis-56" : ""}`}>
            <h2 className="text-[0.9375rem] font-semibold leading-6">{title}</h2>
            {description && <div className="mt-0.5 max-w-3xl text-muted">{description}</div>}
          </div>
          {actions && <Actions>{actions}</Actions>}
        </div>
      )}
      {children && <div className={body}>{children}</div>}
    </section>
  );
}

/** Side by side on a laptop, stacked on a phone. With `aside`, the second is narrower. */
export function Columns({ aside, children }: { aside?: boolean; children: ReactNode }) {
  const widths = aside ? "xl:grid-cols-[minmax(0,1fr)_21rem]" : "lg:grid-cols-2";
  return <div className={`grid grid-cols-1 items-start gap-6 ${widths}`}>{children}</div>;
}
