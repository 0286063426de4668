export type ReviewKind = "approved" | "accepted" | "objected" | "objection-lifted" | "commented";

/** An adjustment is a reviewer's change to β, ε or the allowance. Any other revision makes its author a requester. */
export type RevisionKind = "request" | "adjustment";

export interface ReviewRecord {
  kind: ReviewKind;
  userId: string;
  revisionHash: string;
  /** Its event's place in the governance stream. */
  seq: number;
}

export interface ApprovalFacts {
  /** Oldest first, as are the reviews. */
  revisions: { hash: string; kind: RevisionKind; createdBy: string }[];
  reviews: ReviewRecord[];
  quorum: number;
  /** The people who may review today. An approval lapses with its giver's role. */
  reviewerIds: string[];
  /** The people who may accept today. */
  accepterIds: string[];
  /** When the product was last stopped or retired, or −1. Whoever approved before then had not seen why. */
  haltedSeq: number;
}

export interface Tally {
  requesters: string[];
  approvers: string[];
  /** An objection outlasts revisions, and only its author lifts it. */
  objectors: string[];
  /** The reviewer who made the latest revision, if it is an adjustment. */
  adjustedBy: string | null;
  acceptedBy: string | null;
  approvalsMissing: number;
}

export function tallyReviews(facts: ApprovalFacts): Tally {
  const latest = facts.revisions[facts.revisions.length - 1];
  const requesters = new Set(
    facts.revisions.filter(({ kind }) => kind === "request").map(({ createdBy }) => createdBy),
  );
  const adjustedBy = latest.kind === "adjustment" ? latest.createdBy : null;
  const [approvers, accepters, objectors] = [new Set<string>(), new Set<string>(), new Set<string>()];

  for (const { kind, userId, revisionHash, seq } of facts.reviews) {
    if (kind === "objected") {
      objectors.add(userId);
      approvers.delete(userId);
      accepters.delete(userId);
    }
    if (kind === "approved" || kind === "objection-lifted") objectors.delete(userId);
    if (revisionHash !== latest.hash || seq < facts.haltedSeq) continue;
    if (kind === "approved" && !requesters.has(userId) && facts.reviewerIds.includes(userId)) approvers.add(userId);
    if (kind === "accepted" && facts.accepterIds.includes(userId)) accepters.add(userId);
  }
  return {
    requesters: [...requesters],
    approvers: [...approvers],
    objectors: [...objectors],
    adjustedBy,
    acceptedBy: adjustedBy && ([...accepters, ...approvers].find((userId) => userId !== adjustedBy) ?? null),
    approvalsMissing: Math.max(0, facts.quorum - approvers.size),
  };
}

/** Why this person, who has the role for it, may not leave this review. Null if they may. */
export function reviewRefusal(tally: Tally, userId: string, kind: ReviewKind): string | null {
  switch (kind) {
    case "approved":
      if (tally.requesters.includes(userId)) return "You requested this launch, so someone else must approve it";
      return tally.approvers.includes(userId) ? "You have already approved this revision" : null;
    case "accepted":
      if (tally.adjustedBy === null) return "No reviewer has changed these terms, so there is nothing to accept";
      if (tally.adjustedBy === userId) return "You changed these terms, so someone else must accept them";
      return tally.acceptedBy === null ? null : "This revision has already been accepted";
    case "objected":
      return tally.objectors.includes(userId) ? "Your objection already stands" : null;
    case "objection-lifted":
      return tally.objectors.includes(userId) ? null : "You have no objection to lift";
    case "commented":
      return null;
  }
}
