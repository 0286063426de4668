"use client";

import {
  RiAlarmWarningLine,
  RiCodeSSlashLine,
  RiDashboardLine,
  RiFileSearchLine,
  RiFlaskLine,
  RiGitPullRequestLine,
  RiMegaphoneLine,
  RiPriceTag3Line,
  RiScales3Line,
  RiSettings3Line,
  RiSnowflakeLine,
  type RemixiconComponentType,
} from "@remixicon/react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { isWithin } from "@/app/_components/tabs";

/** `also` lists other paths that belong to the entry. */
const GROUPS: Record<string, { label: string; href: string; Icon: RemixiconComponentType; also?: string[] }[]> = {
  Pricing: [
    { label: "Portfolio", href: "/", Icon: RiDashboardLine, also: ["/deployments"] },
    { label: "Products", href: "/products", Icon: RiPriceTag3Line, also: ["/logs", "/certificates"] },
    { label: "Reviews", href: "/launches", Icon: RiGitPullRequestLine },
    { label: "Alerts", href: "/alerts", Icon: RiAlarmWarningLine },
    { label: "Audit", href: "/audit", Icon: RiFileSearchLine },
    { label: "Studies", href: "/studies", Icon: RiFlaskLine },
  ],
  Rules: [
    { label: "Policy", href: "/policy", Icon: RiScales3Line },
    { label: "Freezes", href: "/freezes", Icon: RiSnowflakeLine },
    { label: "Notices", href: "/notices", Icon: RiMegaphoneLine },
  ],
  Installation: [
    { label: "API", href: "/api-docs", Icon: RiCodeSSlashLine },
    { label: "Settings", href: "/settings", Icon: RiSettings3Line },
  ],
};

export function Navigation() {
  const pathname = usePathname();
  return (
    <nav aria-label="Main" className="space-y-5 px-3 pt-1">
      {Object.entries(GROUPS).map(([group, entries]) => (
        <div key={group} className="space-y-0.5">
          <p className="px-2 pb-1 text-xs text-muted">{group}</p>
          {entries.map(({ label, href, Icon, also = [] }) => {
            const current = [href, ...also].some((path) => isWithin(pathname, path));
            return (
              <Link
                key={href}
                href={href}
                prefetch={false}
                aria-current={current ? "page" : undefined}
                className="flex items-center gap-2.5 rounded-md px-2 py-1.5 font-medium text-muted hover:bg-subtle hover:text-ink aria-[current]:bg-accent-soft aria-[current]:text-accent"
              >
                <Icon aria-hidden className="size-4" />
                {label}
              </Link>
            );
          })}
        </div>
      ))}
    </nav>
  );
}
