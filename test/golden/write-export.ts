// Made the golden export: npm run bundle && npx tsx test/golden/write-export.ts
import { mkdirSync, writeFileSync } from "node:fs";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { writeExport } from "@/lib/server/audit/write-export";
import { openInstallation } from "@/lib/server/open-installation";
import { collect } from "../support/audit";
import { createInstallation } from "../support/database";
import { everyReason } from "../support/every-reason";

const folder = `${import.meta.dirname}/v1`;
const installation = await createInstallation();
Object.assign(process.env, installation.env);
const close = await openInstallation();
try {
  const { firstKey } = await everyReason();
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/export.jsonl`, await collect(await writeExport(SYSTEM)));
  writeFileSync(`${folder}/public-key.txt`, `${firstKey}\n`);
} finally {
  await close();
  await installation.remove();
}
