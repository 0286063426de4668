import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const executablePath = process.env.CHROMIUM_PATH ?? execSync("command -v chromium", { encoding: "utf8" }).trim();

export default defineConfig({
  testDir: "e2e",
  workers: 1,
  timeout: 300_000,
  expect: { timeout: process.env.E2E_DEV ? 90_000 : 20_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    viewport: { width: 1360, height: 900 },
    actionTimeout: process.env.E2E_DEV ? 90_000 : 20_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath, args: ["--disable-gpu", "--disable-quic"] },
  },
  projects: [
    { name: "journeys", testIgnore: "reference/**" },
    { name: "reference", testMatch: "reference/*.spec.ts" },
  ],
});
