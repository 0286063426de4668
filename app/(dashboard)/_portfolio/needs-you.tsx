import { RiArrowRightSLine } from "@remixicon/react";
import Link from "next/link";
import { Badge, Callout, Section, TextLink, Time, type Tone } from "@/app/_components";
import { formatCount } from "@/lib/format";
import { LAUNCH_STATE_LABELS } from "@/lib/policy/launch-state";
import type { readInbox } from "@/lib/server/launches/queries";
import { byUrgency, type AlertView } from "@/lib/server/monitoring/list-alerts";
import type { PortfolioEntry } from "@/lib/server/monitoring/read-portfolio";

const MOST_SHOWN = 6;

export type Inbox = Awaited<ReturnType<typeof readInbox>>;

interface Need {
  tone: Tone;
  tag: string;
  title: string;
  detail: string;
  href: string;
  at?: number | Date;
}

function alertNeed({ severity, stopped, title, message, product, raisedAtMs }: AlertView): Need {
  return {
    tone: severity === "critical" ? "bad" : "warn",
    tag: stopped ? "Stopped" : severity === "critical" ? "Critical" : "Warning",
    title: product ? `${product.name}: ${title}` : title,
    detail: message,
    href: product ? `/deployments/${product.key}` : "/alerts",
    at: raisedAtMs,
  };
}

/** A stop by hand raises no alert. Once a launch is requested, that launch is what needs someone. */
function stopNeeds(products: PortfolioEntry[], alerts: AlertView[]): Need[] {
  const stoppedByAlert = new Set(alerts.filter(({ stopped }) => stopped).map(({ product }) => product?.key));
  return products
    .filter(
      ({ key, serving, openLaunches }) => serving?.stage === "stopped" && !openLaunches && !stoppedByAlert.has(key),
    )
    .map(({ key, name }) => ({
      tone: "bad",
      tag: "Stopped",
      title: `${name}: Resume it or retire it`,
      detail: "Every customer gets the baseline price.",
      href: `/deployments/${key}`,
    }));
}

function launchNeeds({ launches, policyProposals }: Inbox): Need[] {
  const needs = launches
    .filter(({ task }) => task !== null)
    .map((launch): Need => ({
      tone: "info",
      tag: "Launch",
      title: `${launch.product.name}: ${launch.task}`,
      detail: `Launch ${launch.number}. ${LAUNCH_STATE_LABELS[launch.state]}.`,
      href: `/launches/${launch.id}`,
      at: launch.revision.createdAt,
    }));
  const detail = `${formatCount(policyProposals, "proposal")} for a second person to decide.`;
  const policy: Need = { tone: "info", tag: "Policy", title: "Review a change of policy", detail, href: "/policy" };
  return policyProposals > 0 ? [...needs, policy] : needs;
}

interface NeedsYouProps {
  products: PortfolioEntry[];
  alerts: AlertView[];
  inbox: Inbox;
  showEmpty: boolean;
}

/** An acknowledged alert is in someone's hands, unless its deployment is still waiting to be resumed. */
export function NeedsYou({ products, alerts, inbox, showEmpty }: NeedsYouProps) {
  const pressing = alerts.filter((alert) => alert.stopped || alert.acknowledgedAtMs === null).sort(byUrgency);
  const groups = [
    { needs: pressing.map(alertNeed), label: "All alerts", href: "/alerts" },
    { needs: [...launchNeeds(inbox), ...stopNeeds(products, alerts)], label: "All reviews", href: "/launches" },
  ].filter(({ needs }) => needs.length > 0);
  if (groups.length === 0) {
    return (
      showEmpty && (
        <Callout tone="good">Nothing needs you. No alert is unanswered, and no launch is waiting on you.</Callout>
      )
    );
  }
  const links = groups.map(({ label, href }) => (
    <TextLink key={href} href={href} className="ml-2">
      {label}
    </TextLink>
  ));
  return (
    <Section flush title="Needs you" actions={links}>
      <ul className="divide-y">
        {groups
          .flatMap(({ needs }) => needs.slice(0, MOST_SHOWN))
          .map(({ tone, tag, title, detail, href, at }) => (
            <li key={title + href}>
              <Link
                href={href}
                prefetch={false}
                className="flex items-center gap-3 px-4 py-3 -outline-offset-2 hover:bg-canvas sm:px-5"
              >
                <span className="w-20 shrink-0">
                  <Badge tone={tone}>{tag}</Badge>
                </span>
                <span className="min-w-0 flex-1">
                  <span className="block font-medium">{title}</span>
                  <span className="block truncate text-muted">{detail}</span>
                </span>
                <span className="hidden text-xs text-muted md:block">{at && <Time at={at} />}</span>
                <RiArrowRightSLine aria-hidden className="size-4 shrink-0 text-muted" />
              </Link>
            </li>
          ))}
      </ul>
    </Section>
  );
}
