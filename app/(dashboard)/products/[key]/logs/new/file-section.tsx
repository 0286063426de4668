import { Button, ButtonLink, Section, SelectField, Table } from "@/app/_components";
import { formatCount } from "@/lib/format";
import type { FileOptions } from "@/lib/logs/logging-policy";
import type { FilePreview } from "@/lib/logs/preview-file";

const ENCODINGS = {
  "": "Tell from the file",
  "utf-8": "UTF-8",
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  "windows-1254": "Turkish",
  macintosh: "Mac Roman",
  shift_jis: "Japanese (Shift JIS)",
  gb18030: "Chinese (GB18030)",
  big5: "Chinese (Big5)",
  "euc-kr": "Korean",
};

interface Reading {
  uploadId: string;
  options: FileOptions;
  sheetNames?: string[];
}

/** Reads the same upload another way. */
export function RereadForm({ uploadId, options, sheetNames = [] }: Reading) {
  const encodings = Object.entries(ENCODINGS).map(([value, label]) => ({ value, label }));
  return (
    <form className="flex flex-wrap items-end gap-3">
      <input type="hidden" name="upload" value={uploadId} />
      {sheetNames.length > 0 ? (
        <SelectField name="sheet" label="Sheet" options={sheetNames} />
      ) : (
        <SelectField name="encoding" label="Text encoding" options={encodings} defaultValue={options.encoding} />
      )}
      <Button type="submit">Read again</Button>
    </form>
  );
}

export function FileSection({
  name,
  preview,
  againHref,
  ...reading
}: { name: string; preview: FilePreview; againHref: string } & Reading) {
  const { format, estimatedRows, sampledRows, columns, rows, sheetNames } = preview;
  const size =
    estimatedRows > sampledRows
      ? `about ${formatCount(Number(estimatedRows.toPrecision(2)), "row")}`
      : formatCount(sampledRows, "row");
  const isText = format !== "Excel" && format !== "Parquet";
  return (
    <Section
      title={name}
      description={`${format}, ${size}. These are its first rows.`}
      actions={<ButtonLink href={againHref}>Choose another file</ButtonLink>}
      flush
    >
      <Table
        label="The file's first rows"
        rows={rows}
        empty="There are no rows below the column names."
        columns={columns.map((column, place) => ({
          header: column.name || "(no name)",
          numeric: column.kind === "number",
          className: "whitespace-nowrap !py-1.5",
          cell: (row: string[]) => row[place],
        }))}
      />
      {(isText || sheetNames.length > 1) && (
        <details open={!isText} className="border-t px-4 py-2.5 sm:px-5">
          <summary className="w-fit cursor-pointer text-xs text-muted">
            {isText ? "Do accents or letters look wrong?" : "The workbook has other sheets"}
          </summary>
          <div className="py-2">
            <RereadForm {...reading} sheetNames={sheetNames} />
          </div>
        </details>
      )}
    </Section>
  );
}
