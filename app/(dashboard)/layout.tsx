import { RiFlaskLine } from "@remixicon/react";
import type { ReactNode } from "react";
import { requireActor } from "@/app/_server/require-actor";
import { viewerTheme } from "@/app/_server/viewer";
import { ROLE_LABELS } from "@/lib/policy/roles";
import { isDemo } from "@/lib/server/accounts/queries";
import { Navigation } from "./_shell/navigation";
import { Sidebar } from "./_shell/sidebar";
import { ViewerMenu } from "./_shell/viewer-menu";

export default async function DashboardLayout({ children }: { children: ReactNode }) {
  const actor = await requireActor();
  return (
    <div className="min-h-dvh border-surface lg:border-l-[14rem] lg:shadow-[inset_1px_0_rgb(var(--line))] print:border-0 print:shadow-none">
      <a
        href="#content"
        className="fixed left-2 top-2 z-50 -translate-y-16 rounded-md bg-surface p-2 focus:translate-y-0 print:hidden"
      >
        Skip to content
      </a>
      <Sidebar>
        <Navigation />
        <ViewerMenu
          name={actor.name}
          roles={actor.roles.map((role) => ROLE_LABELS[role])}
          theme={await viewerTheme()}
        />
      </Sidebar>
      {(await isDemo()) && (
        <aside
          aria-label="Demo"
          className="flex justify-center gap-2 bg-warn-soft px-4 py-1.5 text-xs text-warn print:mb-4"
        >
          <RiFlaskLine aria-hidden className="size-4 shrink-0" />
          <p>
            <strong>Simulated demo.</strong> The shoppers and their purchases are simulated; the engine that prices them
            is real.
          </p>
        </aside>
      )}
      <main id="content" className="mx-auto max-w-7xl space-y-6 px-4 pb-16 pt-6 sm:px-8 sm:pt-8 print:p-0">
        {children}
      </main>
    </div>
  );
}
