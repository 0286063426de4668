import { execSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { schemaDrift } from "./schema-drift";

const [name] = process.argv.slice(2);
if (!name) throw new Error("Usage: npm run migration -- short_name");

const script = await schemaDrift();
if (script === "") {
  console.log("The migrations already match the schema.");
} else {
  const folder = `prisma/migrations/${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}_${name}`;
  mkdirSync(folder);
  writeFileSync(`${folder}/migration.sql`, script);
  console.log(`Wrote ${folder}/migration.sql`);
}
execSync("npm run -s generate", { stdio: "inherit" });
