import { Badge } from "@/app/_components";
import { ROLE_LABELS, type Role } from "@/lib/policy/roles";
import type { Person } from "@/lib/server/accounts/queries";

export function RoleTags({ roles }: { roles: Role[] }) {
  return (
    <span className="flex flex-wrap gap-1">
      {roles.map((role) => (
        <Badge key={role} icon={false}>
          {ROLE_LABELS[role]}
        </Badge>
      ))}
    </span>
  );
}

export function signInMethods({ hasPassword, hasSingleSignOn }: Person): string {
  if (hasPassword) return hasSingleSignOn ? "Password or single sign-on" : "Password";
  return hasSingleSignOn ? "Single sign-on" : "Not chosen yet";
}

/** Who has held a link that set this person's password. */
export function linkHolders({ vouchedBy }: Person, names: Record<string, string>): string | null {
  return vouchedBy.length > 0 ? `Set through a link from ${vouchedBy.map((id) => names[id]).join(", ")}` : null;
}
