import { RiCheckLine } from "@remixicon/react";
import { Section, Table } from "@/app/_components";
import { isGranted, PERMISSION_LABELS, ROLE_LABELS, ROLES, type Permission } from "@/lib/policy/roles";

export function PermissionTable() {
  const holders = [...ROLES, "key" as const].map((holder) => ({
    header: holder === "key" ? "API key, if scoped" : ROLE_LABELS[holder],
    className: "!text-center",
    cell: (permission: Permission) =>
      isGranted(permission, holder) ? (
        <RiCheckLine role="img" aria-label="Yes" className="inline size-4 text-good" />
      ) : (
        <span className="sr-only">No</span>
      ),
  }));
  return (
    <Section
      title="What each role may do"
      description="A person with several roles may do what any of them allows."
      flush
    >
      <Table
        label="Permissions"
        rows={Object.keys(PERMISSION_LABELS) as Permission[]}
        columns={[
          { header: "Permission", className: "min-w-56", cell: (permission) => PERMISSION_LABELS[permission] },
          ...holders,
        ]}
      />
    </Section>
  );
}
