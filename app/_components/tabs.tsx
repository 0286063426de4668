"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";

export interface Tab {
  label: string;
  href: string;
  count?: number;
  /** For tabs that differ by query string. Otherwise the longest path that contains the page is current. */
  current?: boolean;
}

export function isWithin(pathname: string, href: string): boolean {
  return pathname === href || pathname.startsWith(`${href}/`);
}

export function Tabs({ label, tabs }: { label: string; tabs: (Tab | false)[] }) {
  const pathname = usePathname();
  const shown = tabs.filter((tab) => tab !== false);
  const current =
    shown.find((tab) => tab.current) ??
    shown.filter(({ href }) => isWithin(pathname, href)).sort((a, b) => b.href.length - a.href.length)[0];
  return (
    <nav aria-label={label} className="flex flex-wrap gap-x-5 shadow-[inset_0_-1px_rgb(var(--line))] print:hidden">
      {shown.map((tab) => (
        <Link
          key={tab.href}
          href={tab.href}
          prefetch={false}
          aria-current={tab === current ? "page" : undefined}
          className="whitespace-nowrap border-b-2 border-transparent py-2 font-medium text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
        >
          {tab.label}
          {tab.count !== undefined && (
            <span className="ml-1.5 rounded bg-subtle px-1.5 text-xs tabular-nums">{tab.count}</span>
          )}
        </Link>
      ))}
    </nav>
  );
}
