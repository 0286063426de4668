import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import globals from "globals";
import typescript from "typescript-eslint";

const PURE = ["numeric", "engine", "certify", "logs", "policy", "monitor", "simulate", "ledger", "verify"];
const PRISMA = ["@prisma/*", "pg", "**/server/db/**"];
const forbidImports = (group, message) => ["error", { patterns: [{ group, message }] }];

export default typescript.config(
  { ignores: ["**/.next", "dist", ".floorline*", "lib/server/db/generated", "next-env.d.ts", "test-results"] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true, argsIgnorePattern: "^_" }],
    },
  },
  {
    files: ["test/**", "e2e/**"],
    rules: { "@typescript-eslint/no-non-null-assertion": "off" },
  },
  {
    files: ["app/**"],
    plugins: { "react-hooks": reactHooks },
    rules: {
      "react-hooks/rules-of-hooks": "error",
      "react-hooks/exhaustive-deps": "error",
      "no-restricted-imports": forbidImports(PRISMA, "Pages reach the database through lib/server features."),
    },
  },
  {
    files: PURE.map((folder) => `lib/${folder}/**`),
    rules: {
      "no-restricted-imports": forbidImports(
        [...PRISMA, "**/server/**", "**/cli/**", "@/app/**", "next", "next/*", "node:fs", "node:fs/*"],
        "Pure folders do no I/O.",
      ),
      "no-restricted-properties": [
        "error",
        { object: "Math", property: "random", message: "Take draws as an input." },
        { object: "Date", property: "now", message: "Take the time as an input." },
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "NewExpression[callee.name='Date'][arguments.length=0]", message: "Take the time as an input." },
      ],
    },
  },
);
