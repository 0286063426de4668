import type { Choices } from "@/lib/policy/choices";
import { failing } from "@/lib/policy/gates/run-gates";
import { ROLE_LABELS, ROLES, type Role } from "@/lib/policy/roles";
import { SYSTEM, type Actor } from "@/lib/server/accounts/actor";
import { createApiKey } from "@/lib/server/accounts/create-api-key";
import { createUser } from "@/lib/server/accounts/create-user";
import { issueCertificate } from "@/lib/server/certificates/issue-certificate";
import { drainJobs } from "@/lib/server/jobs/run-job";
import type { AssessedLaunch } from "@/lib/server/launches/assess-launches";
import { requestLaunch } from "@/lib/server/launches/request-launch";
import { approveLaunch } from "@/lib/server/launches/review-launch";
import { startLaunch } from "@/lib/server/launches/start-launch";
import { decideWaiver, requestWaiver } from "@/lib/server/launches/waive-gate";
import { importLog } from "@/lib/server/logs/import-log";
import { createProduct } from "@/lib/server/products/create-product";
import { simulatedLog, simulatedPolicy, type SimulatedProduct } from "./simulated-product";

export type Staff = Record<Role, Actor>;

export const staffEmail = (role: Role) => `${role}@example.com`;

/** One account for each role, and a key for checkout. */
export async function createStaff(password?: string): Promise<{ staff: Staff; key: string }> {
  const staff = {} as Staff;
  for (const role of ROLES) {
    staff[role] = await createUser(SYSTEM, {
      name: ROLE_LABELS[role],
      email: staffEmail(role),
      roles: [role],
      password,
    });
  }
  const { key } = await createApiKey(staff.admin, { name: "Simulated checkout", scopes: ["quotes.serve", "view", "audit.read"] });
  return { staff, key };
}

/** Creates the product, imports and certifies its log, and returns the certificate's id. */
export async function certifySimulated({ manager }: Staff, product: SimulatedProduct): Promise<string> {
  const { key, name, offersPerDay, windowMs, unitCostMinor } = product;
  const policy = simulatedPolicy(product);
  await createProduct(manager, { key, name, policy, offersPerDay, windowMs, unitCostMinor, simulated: true });
  const log = await importLog(manager, {
    productKey: key,
    name: `${key}-simulated.csv`,
    content: simulatedLog(product),
  });
  await drainJobs();
  const certificate = await issueCertificate(manager, { logId: log.id });
  await drainJobs();
  return certificate.id;
}

/** With a reason, whatever gates fail are waived first. Without one, they block it. */
export async function approveAndStart({ manager, approver }: Staff, launch: AssessedLaunch, waiverReason?: string) {
  const read = { launchId: launch.id, revisionHash: launch.revision.hash };
  if (waiverReason) {
    for (const gate of failing(launch.gates)) {
      const waiver = await requestWaiver(manager, { launchId: launch.id, gateId: gate.id, reason: waiverReason });
      await decideWaiver(approver, { waiverId: waiver.id, decision: "granted" });
    }
  }
  await approveLaunch(approver, read);
  return startLaunch(manager, read);
}

/** The whole path, for a product that passes its gates. */
export async function launchSimulated(staff: Staff, product: SimulatedProduct, choices: Partial<Choices> = {}) {
  const certificateId = await certifySimulated(staff, product);
  return approveAndStart(staff, await requestLaunch(staff.manager, { certificateId, ...choices }));
}
