import { can, type Actor } from "../accounts/actor";
import { nowDate } from "../clock";
import { db } from "../db/client";
import { readPage } from "../paging";
import { assessLaunch, assessLaunches, type AssessedLaunch } from "./assess-launches";
import { nextTask } from "./next-task";
import type { Analysis } from "./save-revision";

const PAGE_SIZE = 50;

export function readLaunch(id: string): Promise<AssessedLaunch> {
  return assessLaunch(db(), id);
}

/** Newest first. `after` is the id that the last page ended on. */
export async function listLaunches({ productId, after }: { productId?: string; after?: string } = {}) {
  const where = { productId, id: { lt: after } };
  const { rows, next } = await readPage(PAGE_SIZE, (take) => assessLaunches(db(), where, take));
  return { launches: rows, next };
}

/** The launch whose terms a product's deployment has, whether it is running, stopped or retired. */
export async function readLiveLaunch(productKey: string): Promise<AssessedLaunch | null> {
  const [launch] = await assessLaunches(db(), { product: { key: productKey }, startedAt: { not: null } }, 1);
  return launch ?? null;
}

/** The product's launches that have neither started nor ended. */
export function listOpenLaunches(productId?: string): Promise<AssessedLaunch[]> {
  return assessLaunches(db(), { productId, status: "open", expiresAt: { gt: nowDate() } });
}

export async function readAnalysis(revisionId: string): Promise<Analysis> {
  const { analysis } = await db().revision.findUniqueOrThrow({ where: { id: revisionId }, select: { analysis: true } });
  return JSON.parse(analysis);
}

export async function countRunningLaunches(): Promise<number> {
  return db().launch.count({ where: { status: "running" } });
}

/** Everything undecided, longest waiting first. `task` is what this actor can do about a launch, or null. */
export async function readInbox(actor: Actor) {
  const asked = await db().waiver.findMany({
    where: { status: "requested", expiresAt: { gt: nowDate() } },
    select: { launchId: true },
  });
  const held = await assessLaunches(db(), { status: "running", id: { in: asked.map((waiver) => waiver.launchId) } });
  const launches = [...(await listOpenLaunches()), ...held]
    .map((launch) => ({ ...launch, task: nextTask(actor, launch) }))
    .sort((one, other) => one.revision.createdAt.getTime() - other.revision.createdAt.getTime());
  const proposals = { status: "proposed", proposedBy: { not: actor.id } };
  return { launches, policyProposals: can(actor, "policy.review") ? await db().policy.count({ where: proposals }) : 0 };
}

/**
 * Objections standing on this launch, and on the product's live one and any asked for since, so that asking again
 * does not hide one from the next approver.
 */
export async function readObjections(launch: AssessedLaunch, live: AssessedLaunch | null) {
  const number = { gte: live?.number, not: launch.number };
  const where = { productId: launch.productId, number, reviews: { some: { kind: "objected" } } };
  const others = launch.status === "open" ? await assessLaunches(db(), where, PAGE_SIZE) : [];
  return [launch, ...others].flatMap(({ id, number, reviews, tally }) =>
    tally.objectors.map((userId) => {
      const text = reviews.findLast((review) => review.kind === "objected" && review.userId === userId)?.text;
      return { launchId: id, number, userId, text };
    }),
  );
}
