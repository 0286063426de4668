import { ButtonLink, Callout } from "@/app/_components";
import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { isRefusal, type Refusal } from "@/lib/refusal";
import { previewUpload } from "@/lib/server/logs/preview-upload";
import { readProgress } from "@/lib/server/products/progress";
import { readProduct } from "@/lib/server/products/queries";
import { startImport } from "../../../actions";
import { PolicyEditor } from "../../_policy/policy-editor";
import { ChooseFile } from "./choose-file";
import { FileSection, RereadForm } from "./file-section";

export const metadata = { title: "Import a log" };

export default async function ImportPage({
  params,
  searchParams,
}: {
  params: Promise<{ key: string }>;
  searchParams: SearchParams;
}) {
  const actor = await requireActor("products.write");
  const product = await readProduct((await params).key);
  const { upload: uploadId, sheet, encoding, start } = await readFilters(searchParams);
  if (!uploadId) return <ChooseFile productKey={product.key} />;

  const options = { ...(sheet && { sheet }), ...(encoding && { encoding }) };
  const found = await previewUpload(actor, product, uploadId, options).catch((error): Refusal => {
    if (isRefusal(error)) return error;
    throw error;
  });
  if (isRefusal(found)) {
    return (
      <>
        <Callout tone="bad" title="That file cannot be read">
          {found.message}
        </Callout>
        {found.field === "file.encoding" && <RereadForm uploadId={uploadId} options={options} />}
        <ChooseFile key={uploadId} productKey={product.key} />
      </>
    );
  }

  const { name, preview, lastProblem } = found;
  const { policy: proposed, ...starters } = preview.proposal;
  const saved = start === "proposal" ? undefined : found.saved;
  const base = saved?.policy ?? proposed;
  const file = { ...base.file, ...options, sheet: preview.sheetNames.length > 1 ? preview.sheetNames[0] : undefined };
  const initial = { ...base, file: Object.values(file).some(Boolean) ? file : undefined };
  const here = `/products/${product.key}/logs/new`;
  const afresh = (
    <ButtonLink small href={`${here}?${new URLSearchParams({ upload: uploadId, ...options, start: "proposal" })}`}>
      Propose one from the file instead
    </ButtonLink>
  );
  return (
    <>
      <FileSection name={name} preview={preview} againHref={here} uploadId={uploadId} options={options} />
      {lastProblem && (
        <Callout tone="warn" title="The last try did not work">
          {lastProblem}
        </Callout>
      )}
      {saved ? (
        <Callout action={afresh}>
          The file fits the product's logging policy, version {saved.version}, so the answers below are that policy's.
        </Callout>
      ) : (
        <Callout>
          The answers below are guesses from the file. Check each: together they become the log's logging policy.
        </Callout>
      )}
      <PolicyEditor
        key={JSON.stringify(initial)}
        product={product}
        wasCertified={(await readProgress(product)).wasCertified}
        initial={initial}
        columns={preview.columns}
        starters={starters}
        showsNotation={lastProblem?.includes("ambiguous")}
        action={startImport}
        hidden={{ uploadId }}
        submit="Import"
      />
    </>
  );
}
