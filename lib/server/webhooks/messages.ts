import type { GovernanceEvent } from "@/lib/ledger/governance-event";
import { config } from "../config";

/** The governance events that can be subscribed to, each with its headline. */
export const TOPICS = {
  alerts: {
    label: "Alerts",
    events: { "alert.raised": "Alert", "alert.acknowledged": "Acknowledged", "alert.resolved": "Resolved" },
  },
  approvals: {
    label: "Approvals",
    events: {
      "launch.requested": "A launch needs review",
      "launch.revised": "A launch was revised and needs review",
      "launch.approved": "A launch was approved",
      "launch.accepted": "A launch's adjusted terms were accepted",
      "launch.objected": "A reviewer objected to a launch",
      "launch.withdrawn": "A launch was withdrawn",
      "launch.expired": "A launch request expired",
      "waiver.requested": "A waiver needs review",
      "policy.proposed": "A change of policy needs review",
    },
  },
  deployments: {
    label: "Deployments",
    events: {
      "launch.started": "A launch started",
      "launch.ramped": "A launch moved to its next ramp step",
      "deployment.stopped": "A deployment was stopped, and prices are at the baseline",
      "deployment.retired": "A deployment was retired",
    },
  },
};
export type Topic = keyof typeof TOPICS;
export const TOPIC_NAMES = Object.keys(TOPICS) as [Topic, ...Topic[]];

export const TEST_EVENT = "webhook.tested";

const HEADLINES: Record<string, string> = Object.assign(
  { [TEST_EVENT]: "This is a test from Floorline" },
  ...TOPIC_NAMES.map((topic) => TOPICS[topic].events),
);

export function eventTypesOf(topics: string[]): string[] {
  return topics.flatMap((topic) => Object.keys(TOPICS[topic as Topic].events));
}

/** The request's body, which is fixed when it is queued so that every retry sends the same bytes. */
export function messageBody(event: GovernanceEvent, format: string): string {
  const { type, seq, atMs, actor, data } = event;
  const summary = [data.productKey && `[${data.productKey}]`, HEADLINES[type] + (data.title ? `: ${data.title}` : "")]
    .filter(Boolean)
    .join(" ");
  const url = config().publicUrl + pathOf(event);
  if (format === "standard") {
    const timestamp = new Date(atMs).toISOString();
    return JSON.stringify({ type, timestamp, data: { ...data, seq, actorId: actor.id, summary, url } });
  }
  const detail = [data.message, data.cause, data.stopped && "Prices have fallen back to the baseline."].filter(Boolean);
  const text = [summary, ...detail].join("\n").slice(0, 3_000);
  return JSON.stringify({
    // Slack reads these three characters as markup, by which a product's text could mention a whole channel.
    text: summary.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;"),
    blocks: [
      { type: "section", text: { type: "plain_text", text, emoji: false } },
      { type: "context", elements: [{ type: "mrkdwn", text: `<${url}|Open in Floorline>` }] },
    ],
  });
}

function pathOf({ type, data }: GovernanceEvent): string {
  if (type === TEST_EVENT) return "/settings/webhooks";
  if (type.startsWith("policy.")) return "/policy";
  if (data.launchId && !type.startsWith("deployment.")) return `/launches/${data.launchId}`;
  return data.productKey ? `/deployments/${data.productKey}` : "/alerts";
}
