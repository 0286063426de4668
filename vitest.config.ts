import { defineConfig } from "vitest/config";

const project = (name: string, include: string[], options = {}) => ({
  extends: true as const,
  test: { name, include, ...options },
});
const onServer = {
  env: { TEST_DATABASE: "server" },
  fileParallelism: false,
  globalSetup: "test/support/postgres-setup.ts",
};

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    globalSetup: "test/support/global-setup.ts",
    maxWorkers: 2,
    // These only bound a hang, on a machine that may be shared.
    testTimeout: 900_000,
    hookTimeout: 900_000,
    expect: { poll: { timeout: 120_000 } },
    projects: [
      project("unit", ["test/**/*.test.ts"], { exclude: ["test/{races,reference,faults,package}/**"] }),
      project("postgres", ["test/{server,races}/**/*.test.ts"], onServer),
      project("reference", ["test/reference/**/*.test.ts"]),
      project("faults", ["test/faults/**/*.test.ts"], onServer),
      project("package", ["test/package/**/*.test.ts"]),
    ],
  },
});
