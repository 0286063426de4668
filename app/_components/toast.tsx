"use client";

import { createContext, use, useEffect, useState, type ReactNode } from "react";
import { Callout } from "./status";

const SHOWN_MS = 8_000;
const ShowToast = createContext<(notice: string) => void>(() => {});

/** Says what was done when the form that did it has gone. */
export function useToast(): (notice: string) => void {
  return use(ShowToast);
}

export function Toasts({ children }: { children: ReactNode }) {
  const [notice, setNotice] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setNotice(""), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <ShowToast value={setNotice}>
      {children}
      <div
        aria-live="polite"
        className="pointer-events-none fixed bottom-4 right-4 z-40 ml-4 max-w-sm rounded-lg shadow-lg print:hidden"
      >
        {notice && <Callout tone="good">{notice}</Callout>}
      </div>
    </ShowToast>
  );
}
