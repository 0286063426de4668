import type { ReactNode } from "react";
import { PageHeader, Tabs } from "@/app/_components";
import { requireActor } from "@/app/_server/require-actor";
import { can } from "@/lib/server/accounts/actor";

export default async function SettingsLayout({ children }: { children: ReactNode }) {
  const actor = await requireActor();
  const manages = can(actor, "installation.manage");
  const inspects = can(actor, "audit.read");
  return (
    <>
      <PageHeader title="Settings" />
      <Tabs
        label="Settings"
        tabs={[
          { label: "Account", href: "/settings" },
          inspects && { label: "People", href: "/settings/people" },
          inspects && { label: "API keys", href: "/settings/keys" },
          manages && { label: "Webhooks", href: "/settings/webhooks" },
        ]}
      />
      {children}
    </>
  );
}
