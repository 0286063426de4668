export const ROLE_LABELS = {
  admin: "Admin",
  manager: "Product manager",
  approver: "Approver",
  auditor: "Auditor",
} as const;
export type Role = keyof typeof ROLE_LABELS;
export const ROLES = Object.keys(ROLE_LABELS) as [Role, ...Role[]];

/** Who may do what. `key` marks what an API key can be scoped to: keys never review and never manage accounts. */
const PERMISSIONS = {
  view: ["admin", "manager", "approver", "auditor", "key"],
  "products.write": ["admin", "manager", "key"],
  "certificates.issue": ["admin", "manager", "key"],
  "studies.run": ["admin", "manager", "approver"],
  "launches.request": ["admin", "manager", "key"],
  "launches.review": ["admin", "approver"],
  "launches.start": ["admin", "manager", "approver", "key"],
  "deployments.stop": ["admin", "manager", "approver", "key"],
  "deployments.maintain": ["admin", "manager", "approver", "key"],
  "restrictions.write": ["admin", "approver", "key"],
  "policy.write": ["admin"],
  "policy.review": ["admin", "approver"],
  "audit.read": ["admin", "auditor", "key"],
  "customers.opt-out": ["admin", "manager", "key"],
  "customers.erase": ["admin", "key"],
  "quotes.serve": ["key"],
  "metrics.read": ["admin", "key"],
  "installation.manage": ["admin"],
} as const satisfies Record<string, readonly (Role | "key")[]>;
export type Permission = keyof typeof PERMISSIONS;

export function isGranted(permission: Permission, holder: Role | "key"): boolean {
  return (PERMISSIONS[permission] as readonly string[]).includes(holder);
}

export const KEY_SCOPES = (Object.keys(PERMISSIONS) as Permission[]).filter((scope) => isGranted(scope, "key"));

export const PERMISSION_LABELS: Record<Permission, string> = {
  view: "See products, certificates, launches and results",
  "products.write": "Create products and import logs",
  "certificates.issue": "Issue certificates",
  "studies.run": "Run studies and what-ifs",
  "launches.request": "Request launches",
  "launches.review": "Approve or object to launches",
  "launches.start": "Start and ramp approved launches",
  "deployments.stop": "Stop deployments and acknowledge alerts",
  "deployments.maintain": "Retire deployments and exclude faulty periods",
  "restrictions.write": "Set freezes and customer notices",
  "policy.write": "Propose changes to the policy",
  "policy.review": "Confirm a looser policy or a waiver",
  "audit.read": "Export the audit trail and see customers' data",
  "customers.opt-out": "Opt customers out",
  "customers.erase": "Erase a customer's data",
  "quotes.serve": "Ask for quotes and report outcomes",
  "metrics.read": "Read metrics",
  "installation.manage": "Manage people, API keys and webhooks",
};
