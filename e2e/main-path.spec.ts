import { test } from "@playwright/test";
import { sampleCsv, SAMPLE_POLICY } from "@/lib/logs/sample-log";
import { useServer } from "./support/installation";
import { walkMainPath } from "./support/main-path";

const site = useServer();
const file = (name: string, mimeType: string, text: string) => ({ name, mimeType, buffer: Buffer.from(text) });

test("from a log to an explained price", ({ page }) =>
  walkMainPath(page, site, {
    name: "sample",
    policyFile: file("policy.json", "application/json", JSON.stringify(SAMPLE_POLICY)),
    logFile: file("log.csv", "text/csv", sampleCsv(5_000, Date.now())),
    rows: "5,000",
    certified: /the baseline earns at least \$1\d\.\d\d an offer/,
    waivers: [],
    step: "1.50",
    shopper: (number) => ({
      region: ["north", "south", "west"].at(number % 3),
      basket: 10 + (number % 80),
      member: number % 4 === 0,
    }),
  }));
