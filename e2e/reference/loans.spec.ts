import { test } from "@playwright/test";
import { useServer } from "../support/installation";
import { walkMainPath } from "../support/main-path";

const site = useServer();

test("from a real log of loan offers to an explained price", ({ page }) =>
  walkMainPath(page, site, {
    name: "loans",
    policyFile: "../shared/data/loans.policy.json",
    logFile: "../shared/data/loans.csv",
    rows: "53,810",
    certified: /the baseline earns at least ZAR\s0\.6[0-4]\d* an offer/,
    waivers: [/chance of each past price/],
    step: "0.50",
    shopper: (number) => ({
      risk: ["LOW", "MEDIUM", "HIGH"].at(number % 3),
      wave: 2,
      trcount: 1 + (number % 7),
      dormancy: number % 20,
      grossincome: number % 10 === 0 ? null : 3,
      lastamount: 400 + 100 * (number % 12),
    }),
  }));
