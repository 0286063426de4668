import { RiArrowRightSLine } from "@remixicon/react";
import type { ReactNode } from "react";
import { Badge, Code, Columns } from "@/app/_components";
import type { ApiDocument, Content, DescribedOperation } from "@/lib/server/openapi/document";
import { describeField } from "@/lib/server/openapi/schema-fields";
import { FieldList } from "./field-list";

interface Props {
  document: ApiDocument;
  method: string;
  path: string;
  operation: DescribedOperation;
  open: boolean;
}

export function OperationReference({ document, method, path, operation, open }: Props) {
  const [scope] = operation.security.flatMap(({ apiKey }) => apiKey);
  const [[status, answer]] = Object.entries(operation.responses);
  const parameters = (place: string) =>
    operation.parameters
      .filter((parameter) => parameter.in === place)
      .map(({ name, schema, required, description }) =>
        describeField(document, name, { ...schema, description }, required),
      );
  const [inPath, inQuery] = [parameters("path"), parameters("query")];

  return (
    <details id={operation.operationId} open={open} className="group/operation">
      <summary className="flex cursor-pointer list-none flex-wrap items-center gap-x-3 gap-y-1 px-4 py-3 -outline-offset-2 hover:bg-canvas sm:px-5">
        <RiArrowRightSLine aria-hidden className="size-4 shrink-0 text-muted group-open/operation:rotate-90" />
        <span className="w-14">
          <Badge tone={method === "get" ? "neutral" : "info"} icon={false}>
            {method.toUpperCase()}
          </Badge>
        </span>
        <span className="min-w-0 break-all font-mono text-xs font-medium">{path}</span>
        <span className="text-muted lg:ml-auto">{operation.summary}</span>
      </summary>
      <div className="space-y-4 px-4 pb-6 pt-1 sm:px-5">
        <p className="max-w-3xl">
          {operation.description?.replace(/\.?$/, ". ")}
          {scope ? (
            <>
              It needs the <Code>{scope}</Code> scope.
            </>
          ) : (
            "It needs no key."
          )}
        </p>
        <Columns>
          <div className="space-y-4">
            {inPath.length > 0 && (
              <Part title="Path">
                <FieldList fields={inPath} />
              </Part>
            )}
            {inQuery.length > 0 && (
              <Part title="Query">
                <FieldList fields={inQuery} />
              </Part>
            )}
            {operation.requestBody && <Body title="Body" document={document} content={operation.requestBody.content} />}
            {operation.parameters.length === 0 && !operation.requestBody && <Part title="Request">No input.</Part>}
          </div>
          <Body title={`Answer: ${status}`} document={document} content={answer.content} />
        </Columns>
      </div>
    </details>
  );
}

function Body({ title, document, content }: { title: string; document: ApiDocument; content: Content }) {
  const [[mediaType, { schema }]] = Object.entries(content);
  const { type, fields } = describeField(document, "", schema, true);
  if (fields.length === 0)
    return (
      <Part title={title}>
        {mediaType === "application/json" ? (
          `JSON: ${type}`
        ) : (
          <>
            A file&apos;s bytes, as <Code>{mediaType}</Code>
          </>
        )}
      </Part>
    );
  return (
    <Part title={type === "object" ? title : `${title}, ${type}`}>
      <FieldList fields={fields} />
    </Part>
  );
}

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="min-w-0 rounded-lg border">
      <h2 className="rounded-t-lg border-b bg-canvas px-3 py-1.5 text-xs font-medium text-muted">{title}</h2>
      <div className="px-3 py-2">{children}</div>
    </div>
  );
}
