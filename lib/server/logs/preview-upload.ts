import { toMajor } from "@/lib/engine/money";
import { columnKey } from "@/lib/logs/column-names";
import type { FileOptions, LoggingPolicy } from "@/lib/logs/logging-policy";
import { wantedColumns } from "@/lib/logs/policy-columns";
import { PREVIEW_BYTES } from "@/lib/logs/preview-file";
import { authorize, type Actor } from "../accounts/actor";
import { db } from "../db/client";
import { listLoggingPolicies, type ProductView } from "../products/queries";
import { runTask } from "../workers/run-task";
import { readUpload, withUploadFile } from "./uploads";

/** A waiting file's first rows and a proposed policy, with a saved one whose columns the file has, if there is one. */
export async function previewUpload(actor: Actor, product: ProductView, uploadId: string, file: FileOptions = {}) {
  authorize(actor, "products.write");
  const upload = await readUpload({ id: uploadId, productId: product.id });
  const { currency, baseline } = product;
  const knownPrice = baseline.kind === "constant" ? toMajor(baseline.priceMinor, currency) : undefined;
  const preview = await withUploadFile(upload, { textBytes: PREVIEW_BYTES }, (descriptor) =>
    runTask("previewLogFile", { descriptor, currency, file, knownPrice }),
  );

  const keys = new Set(preview.columns.map(({ name }) => columnKey(name)));
  const fits = (policy: LoggingPolicy) => wantedColumns(policy).every((name) => keys.has(columnKey(name)));
  const lastTry = upload.logId ? await db().log.findUnique({ where: { id: upload.logId } }) : null;
  const fitting = (await listLoggingPolicies(product.id)).filter(({ policy }) => fits(policy));
  const saved = fitting.find(({ id }) => id === lastTry?.policyId) ?? fitting.at(0);
  return { name: upload.name, preview, saved, lastProblem: lastTry?.failure ?? lastTry?.blocker ?? null };
}
