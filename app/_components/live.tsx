"use client";

import { RiPrinterLine } from "@remixicon/react";
import { useRouter } from "next/navigation";
import { useEffect, useState, useTransition } from "react";
import { formatPercent } from "@/lib/format";
import type { JobView } from "@/lib/server/jobs/queries";
import { Button } from "./button";
import { Meter } from "./figures";
import { Callout } from "./status";

const POLL_MS = 700;

/** Reloads the page's data while it is in view. Each wait starts when the last reload ends, so they never pile up. */
export function AutoRefresh({ everyMs = 5_000 }: { everyMs?: number }) {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  useEffect(() => {
    if (pending) return;
    const timer = setInterval(() => {
      if (!document.hidden && !document.querySelector("dialog[open]")) startTransition(() => router.refresh());
    }, everyMs);
    return () => clearInterval(timer);
  }, [router, everyMs, pending]);
  return null;
}

/** Follows a job, and reloads the page's data when it ends. */
export function JobProgress({ jobId, label }: { jobId: string; label: string }) {
  const router = useRouter();
  const [latest, setLatest] = useState<JobView | null>(null);
  useEffect(() => {
    const stop = new AbortController();
    async function poll() {
      const response = await fetch(`/api/v1/jobs/${jobId}`, { signal: stop.signal }).catch(() => null);
      const view: JobView | null = response?.ok ? await response.json().catch(() => null) : null;
      if (stop.signal.aborted) return;
      if (view) setLatest(view);
      const gone = response?.status === 401 || response?.status === 404;
      if (gone || view?.status === "done" || view?.status === "failed") router.refresh();
      else setTimeout(poll, POLL_MS);
    }
    void poll();
    return () => stop.abort();
  }, [router, jobId]);

  const job = latest?.id === jobId ? latest : null;
  if (job?.status === "failed")
    return (
      <div role="alert">
        <Callout tone="bad" title={`${label} failed`}>
          {job.error}
        </Callout>
      </div>
    );
  const share = job?.status === "done" ? 1 : (job?.progress ?? 0);
  return (
    <div className="space-y-2">
      <div className="flex justify-between gap-4">
        <span className="font-medium">{label}</span>
        <span className="tabular-nums text-muted">{formatPercent(Math.round(share * 100) / 100)}</span>
      </div>
      <Meter share={share} label={label} />
      <p role="status" className="text-xs text-muted">
        {job?.status === "queued" ? "Waiting to start" : job?.note || "Working"}. You can leave this page.
      </p>
    </div>
  );
}

export function PrintButton({ label = "Print" }: { label?: string }) {
  return (
    <Button onClick={() => window.print()}>
      <RiPrinterLine aria-hidden />
      {label}
    </Button>
  );
}
