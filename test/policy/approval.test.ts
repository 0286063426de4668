import { expect, test } from "vitest";
import { reviewRefusal, tallyReviews } from "@/lib/policy/approval";
import { launchState } from "@/lib/policy/launch-state";

/** "pm request, a approved" is a history in order. `pm` cannot review; `a`, `b` and `admin` can. */
function tally(history: string, fields = {}) {
  const [revisions, reviews] = [[], []];
  let haltedSeq = -1;
  history.split(", ").forEach((entry, seq) => {
    const [userId, kind] = entry.split(" ");
    if (kind === "stopped") haltedSeq = seq;
    else if (kind === "request" || kind === "adjustment") revisions.push({ hash: `h${seq}`, kind, createdBy: userId });
    else reviews.push({ kind, userId, seq, revisionHash: revisions.at(-1).hash });
  });
  const people = { reviewerIds: ["a", "b", "admin"], accepterIds: ["pm", "a", "b", "admin"] };
  return tallyReviews({ revisions, reviews, quorum: 1, haltedSeq, ...people, ...fields });
}

test.each([
  ["pm request", "in-review"],
  ["pm request, a commented", "in-review"],
  ["pm request, a approved", "approved"],
  ["admin request, admin approved", "in-review"],
  ["pm request, admin request, admin approved", "in-review"],
  ["admin request, pm request, admin approved", "in-review"],
  ["pm request, a approved, pm request", "in-review"],
  ["pm request, a approved, b adjustment", "in-review"],
  ["pm request, a adjustment, pm accepted", "in-review"],
  ["pm request, a adjustment, a approved", "awaiting-acceptance"],
  ["pm request, a adjustment, a approved, a accepted", "awaiting-acceptance"],
  ["pm request, a adjustment, a approved, pm accepted", "approved"],
  ["pm request, a adjustment, b approved", "approved"],
  ["pm request, a adjustment, pm accepted, a adjustment, a approved", "awaiting-acceptance"],
  ["pm request, a approved, b objected", "objected"],
  ["pm request, b objected, pm request, a approved", "objected"],
  ["pm request, b objected, a objection-lifted, a approved", "objected"],
  ["pm request, a approved, b objected, b objection-lifted", "approved"],
  ["pm request, b objected, b approved", "approved"],
  ["pm request, a approved, a objected, a objection-lifted", "in-review"],
  ["pm request, a approved, b stopped", "in-review"],
  ["pm request, a approved, b stopped, a approved", "approved"],
])("%s → %s", (history, state) => expect(launchState("open", [], tally(history))).toBe(state));

test.each([
  ["pm request, a approved, a approved", { quorum: 2 }, "in-review"],
  ["pm request, a approved, b approved", { quorum: 2 }, "approved"],
  ["pm request, a approved", { reviewerIds: ["b"] }, "in-review"],
  ["pm request, a adjustment, a approved, pm accepted", { accepterIds: ["a"] }, "awaiting-acceptance"],
  ["pm request, a approved, b objected", { reviewerIds: ["a"] }, "objected"],
])("%s with %j → %s", (history, fields, state) => expect(launchState("open", [], tally(history, fields))).toBe(state));

test("a failing gate outranks any approval", () => {
  expect(launchState("open", [{ status: "failed" }], tally("pm request, a approved"))).toBe("blocked");
});

test.each([
  ["admin request", "admin", "approved", "someone else must approve"],
  ["pm request, a approved", "a", "approved", "already approved"],
  ["pm request", "pm", "accepted", "nothing to accept"],
  ["pm request, a adjustment", "a", "accepted", "someone else must accept"],
  ["pm request, a objected", "b", "objection-lifted", "no objection"],
])("after %s, %s is refused %s", (history, userId, kind, cause) => {
  expect(reviewRefusal(tally(history), userId, kind)).toContain(cause);
});
