import type { ReactNode } from "react";
import { ActionForm, PageHeader, SubmitButton, Tabs, TextField } from "@/app/_components";
import { requireActor } from "@/app/_server/require-actor";
import { can } from "@/lib/server/accounts/actor";
import { search } from "../actions";

export default async function AuditLayout({ children }: { children: ReactNode }) {
  const audits = can(await requireActor(), "audit.read");
  return (
    <>
      <PageHeader
        title="Audit trail"
        description="Every price and every decision, signed and replayable."
        actions={
          <ActionForm action={search} className="sm:w-96">
            <div className="flex items-start gap-2">
              <TextField
                name="id"
                type="search"
                required
                autoComplete="off"
                className="grow"
                label={audits ? "Customer, order or quote id" : "Quote id"}
              />
              <SubmitButton className="mt-6">Find</SubmitButton>
            </div>
          </ActionForm>
        }
      />
      <Tabs
        label="Audit trail"
        tabs={[
          { label: "Quotes", href: "/audit/quotes" },
          { label: "Randomized", href: "/audit/randomized" },
          { label: "Forced baseline", href: "/audit/forced" },
          { label: "Reports", href: "/audit/reports" },
          { label: "Governance", href: "/audit/governance" },
          { label: "Proof", href: "/audit/proof" },
          audits && { label: "Customer data", href: "/audit/privacy" },
        ]}
      />
      {children}
    </>
  );
}
