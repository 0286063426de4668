import { useEffect, useState } from "react";
import type { LaunchPreview } from "@/lib/server/learning/run-what-if";

const TYPING_PAUSE_MS = 350;

interface Answer {
  request: string;
  preview?: LaunchPreview;
  error?: string;
}

async function ask(request: string, signal: AbortSignal): Promise<Answer> {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch("/api/v1/what-if", { method: "POST", headers, body: request, signal });
  const body = await response.json();
  return response.ok ? { request, preview: body } : { request, error: body.detail };
}

/** Simulates the request once typing pauses. Until then the last answer stays, marked stale, so the page does not jump. */
export function usePreview(request: string | null) {
  const [answer, setAnswer] = useState<Answer | null>(null);
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    if (request === null) return;
    const stop = new AbortController();
    const timer = setTimeout(async () => {
      const next = await ask(request, stop.signal).catch(() => ({ request, error: "The server could not be reached" }));
      if (!stop.signal.aborted) setAnswer(next);
    }, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [request, attempt]);
  const retry = () => {
    setAnswer(null);
    setAttempt(attempt + 1);
  };
  return { preview: answer?.preview, error: answer?.error, stale: answer?.request !== request, retry };
}
