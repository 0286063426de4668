"use client";

import Form from "next/form";
import { usePathname, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { Button, ButtonLink } from "./button";

/** Puts its fields in the page's URL. Give each its `defaultValue` from there. */
export function FilterBar({ submit = "Apply", children }: { submit?: string; children: ReactNode }) {
  const pathname = usePathname();
  const query = useSearchParams().toString();
  return (
    <Form
      key={query}
      action={pathname}
      prefetch={false}
      scroll={false}
      role="search"
      className="flex flex-wrap items-end gap-3 print:hidden [&>div]:grow [&>div]:basis-36 sm:[&>div]:max-w-56"
    >
      {children}
      <Button type="submit">{submit}</Button>
      {query && (
        <ButtonLink href={pathname} variant="ghost">
          Clear
        </ButtonLink>
      )}
    </Form>
  );
}

interface PagerProps {
  /** The key that the next page starts from, or null on the last page. */
  next: string | number | null | undefined;
  /** The query parameter that carries the key. */
  param?: string;
  /** Such as "50 of 1,204 quotes". */
  summary?: ReactNode;
}

/** Pages by key, keeping the other filters. It is the footer of a flush section. */
export function Pager({ next, param = "after", summary }: PagerProps) {
  const pathname = usePathname();
  const query = useSearchParams();
  const hasNext = next !== null && next !== undefined;
  if (!hasNext && !query.has(param) && !summary) return null;
  const others = [...query].filter(([name]) => name !== param);
  const href = (entries: string[][]) => `${pathname}?${new URLSearchParams(entries)}`;
  return (
    <div className="flex flex-wrap items-center gap-2 border-t px-4 py-2.5 sm:px-5 print:hidden">
      <div className="mr-auto text-xs text-muted">{summary}</div>
      {query.has(param) && (
        <ButtonLink small href={href(others)}>
          First page
        </ButtonLink>
      )}
      {hasNext && (
        <ButtonLink small href={href([...others, [param, String(next)]])}>
          Next page
        </ButtonLink>
      )}
    </div>
  );
}
