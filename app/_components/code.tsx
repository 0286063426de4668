"use client";

import { RiCheckLine, RiFileCopyLine } from "@remixicon/react";
import { useState, type ReactNode } from "react";
import { Button } from "./button";

export function CopyButton({ value, label = "Copy" }: { value: string; label?: string }) {
  const [copied, setCopied] = useState(false);
  async function copy() {
    // Browsers offer the clipboard only over HTTPS and on localhost.
    if (!window.isSecureContext) return void window.prompt("Copy this", value);
    await navigator.clipboard.writeText(value);
    setCopied(true);
    setTimeout(() => setCopied(false), 1_500);
  }
  return (
    <Button
      variant="ghost"
      small
      className="!min-h-6 !px-1"
      aria-label={copied ? "Copied" : label}
      title={label}
      onClick={copy}
    >
      {copied ? <RiCheckLine aria-hidden className="text-good" /> : <RiFileCopyLine aria-hidden />}
    </Button>
  );
}

/** Shortened on screen, whole on paper and when copied. */
export function Hash({ value, length = 12 }: { value: string; length?: number }) {
  return (
    <span className="inline-flex items-center gap-1 align-middle font-mono text-xs">
      <span title={value} className="whitespace-nowrap print:hidden">
        {value.length > length ? `${value.slice(0, length)}…` : value}
      </span>
      <span className="hidden break-all print:inline">{value}</span>
      <CopyButton value={value} />
    </span>
  );
}

export function Code({ children }: { children: ReactNode }) {
  return (
    <code className="rounded bg-subtle px-1 py-0.5 font-mono text-[0.85em] [overflow-wrap:anywhere]">{children}</code>
  );
}

export function CodeBlock({ code, label = "Code", wrap }: { code: string; label?: string; wrap?: boolean }) {
  return (
    <div className="min-w-0 rounded-lg border bg-canvas">
      <div className="flex items-center justify-between border-b py-1 pl-3 pr-1.5 text-xs font-medium text-muted">
        {label}
        <CopyButton value={code} />
      </div>
      <pre
        role="group"
        aria-label={label}
        tabIndex={0}
        className={`max-h-[32rem] overflow-auto p-3 font-mono text-xs leading-5 -outline-offset-2 print:max-h-none print:whitespace-pre-wrap ${wrap ? "whitespace-pre-wrap break-all" : ""}`}
      >
        {code}
      </pre>
    </div>
  );
}
