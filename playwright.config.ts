import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const executablePath = process.env.CHROMIUM_PATH ?? execSync("command -v chromium", { encoding: "utf8" }).trim();

// A wait only bounds a hang: speed is for `bench/`, and a shared machine can be many times slower.
const WAIT_MS = 120_000;

export default defineConfig({
  testDir: "e2e",
  workers: 1,
  timeout: 900_000,
  expect: { timeout: WAIT_MS },
  forbidOnly: true,
  reporter: "list",
  use: {
    viewport: { width: 1360, height: 900 },
    actionTimeout: WAIT_MS,
    screenshot: "only-on-failure",
    launchOptions: { executablePath, args: ["--disable-gpu", "--disable-quic"] },
  },
  projects: [
    { name: "journeys", testIgnore: "reference/**", outputDir: "test-results/journeys" },
    { name: "reference", testMatch: "reference/*.spec.ts", outputDir: "test-results/reference" },
  ],
});
