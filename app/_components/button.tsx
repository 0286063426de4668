"use client";

import Link from "next/link";
import type { ComponentProps } from "react";
import { useDisabled } from "./browser";

const VARIANTS = {
  primary: "border-transparent bg-accent text-surface shadow-sm hover:bg-accent/90",
  secondary: "bg-surface text-ink shadow-sm hover:bg-subtle",
  danger: "border-transparent bg-bad text-surface shadow-sm hover:bg-bad/90",
  ghost: "border-transparent text-muted hover:bg-subtle hover:text-ink",
};

export interface ButtonLook {
  variant?: keyof typeof VARIANTS;
  small?: boolean;
  className?: string;
}

function buttonClass({ variant = "secondary", small, className = "" }: ButtonLook): string {
  const size = small ? "min-h-7 px-2 text-xs" : "min-h-[2.125rem] px-3 text-sm";
  return `inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md border font-medium disabled:cursor-not-allowed disabled:opacity-60 aria-disabled:opacity-60 print:hidden [&>svg]:size-4 ${size} ${VARIANTS[variant]} ${className}`;
}

export function Button({ variant, small, className, ...props }: ButtonLook & ComponentProps<"button">) {
  const look = buttonClass({ variant, small, className });
  return <button type="button" {...props} disabled={useDisabled(props)} className={look} />;
}

/** A link into /api/ is a plain one, so that it downloads. */
export function ButtonLink({
  variant,
  small,
  className,
  ...props
}: ButtonLook & ComponentProps<"a"> & { href: string }) {
  const look = buttonClass({ variant, small, className });
  return props.href.startsWith("/api/") ? (
    <a {...props} className={look} />
  ) : (
    <Link prefetch={false} {...props} className={look} />
  );
}

/** Pages are rendered on request, so prefetching a table's links would only load the server. */
export function TextLink({ className = "", ...props }: ComponentProps<typeof Link>) {
  return <Link prefetch={false} {...props} className={`link ${className}`} />;
}
