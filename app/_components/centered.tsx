import type { ReactNode } from "react";
import { Logo } from "./logo";

/** The frame of a page outside the dashboard. */
export function Centered({ children }: { children: ReactNode }) {
  return (
    <main className="mx-auto flex min-h-dvh w-full max-w-md flex-col justify-center gap-6 px-4 pb-24 pt-10">
      <div className="self-center">
        <Logo />
      </div>
      {children}
    </main>
  );
}
