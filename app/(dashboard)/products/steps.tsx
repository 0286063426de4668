import { formatCount, formatMoney } from "@/lib/format";
import type { Permission } from "@/lib/policy/roles";
import type { ProductProgress } from "@/lib/server/products/progress";
import type { ProductView } from "@/lib/server/products/queries";

export interface Step {
  title: string;
  isDone: boolean;
  /** What came of it, or else what it takes. */
  text: string;
  action: { label: string; href: string; permission?: Permission };
}

/** From an empty product to its first quote. The first step that is not done is the next. */
export function stepsFor({ key, currency }: ProductView, progress: ProductProgress): Step[] {
  const { lastLog, usableLog, certificate, wasCertified, lastAttempt, launchId, stage, quotes } = progress;
  const home = `/products/${key}`;
  const isServing = stage !== null && stage !== "stopped" && stage !== "retired";
  const importing = { label: "Import a log", href: `${home}/logs/new`, permission: "products.write" } as const;
  const openAttempt = lastAttempt?.logId === usableLog?.id && lastAttempt?.status !== "issued" ? lastAttempt : null;
  const isTroubled = lastLog && lastLog.id !== usableLog?.id && !wasCertified;
  return [
    {
      title: "Import past offers",
      isDone: usableLog !== null,
      text: usableLog
        ? `${formatCount(usableLog.rows, "offer")} from ${usableLog.name}`
        : isTroubled
          ? `${lastLog.name} ${lastLog.status === "importing" ? "is being imported" : "cannot be certified as it is"}.`
          : "A spreadsheet or export with one row for each price shown, and whether it sold.",
      action:
        usableLog || isTroubled ? { label: "Open the log", href: `/logs/${(usableLog ?? lastLog)?.id}` } : importing,
    },
    {
      title: "Certify the baseline",
      isDone: certificate !== null,
      text: certificate
        ? `It earns at least ${formatMoney(certificate.report.lowerBoundMinor, currency)} an offer`
        : openAttempt
          ? `The last attempt ${openAttempt.status === "pending" ? "is still running" : "was refused"}.`
          : wasCertified
            ? "Earlier certificates have expired, or are for another baseline."
            : "Find out what today's pricing earns at the least. The revenue floor is set from it.",
      action:
        certificate || openAttempt
          ? {
              label: certificate ? "Open the certificate" : "See the attempt",
              href: `/certificates/${(certificate ?? openAttempt)?.id}`,
            }
          : {
              label: "Issue a certificate",
              href: `${home}/certificates/new${usableLog ? `?log=${usableLog.id}` : ""}`,
              permission: "certificates.issue",
            },
    },
    {
      title: "Launch",
      isDone: isServing,
      text: isServing
        ? "An approved launch is running"
        : launchId
          ? "It has been requested. Its page says who has to do what before it starts."
          : stage
            ? `The deployment is ${stage}. Running again takes a new approval.`
            : "Request a range of prices to try. Someone else approves the floor, and then it can start.",
      action: isServing
        ? { label: "Open the deployment", href: `/deployments/${key}` }
        : launchId
          ? { label: "Open the launch", href: `/launches/${launchId}` }
          : stage === "stopped"
            ? { label: "Open the deployment", href: `/deployments/${key}` }
            : { label: "Request a launch", href: `${home}/launches/new`, permission: "launches.request" },
    },
    {
      title: "Serve a first quote",
      isDone: quotes > 0,
      text:
        quotes > 0
          ? `${formatCount(quotes, "quote")} served`
          : "Checkout asks for a price, and reports whether it sold.",
      action:
        quotes > 0
          ? { label: "See the quotes", href: `/audit/quotes?product=${key}` }
          : { label: "Connect checkout", href: `${home}/integrate` },
    },
  ];
}
