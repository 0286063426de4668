import { describe, expect, test, vi } from "vitest";
import { MINUTE_MS } from "@/lib/durations";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { disableUser } from "@/lib/server/accounts/change-user";
import { inviteUser } from "@/lib/server/accounts/invite-user";
import { issuePasswordLink } from "@/lib/server/accounts/issue-password-link";
import { matchIdentity } from "@/lib/server/accounts/match-identity";
import { sessionCookie } from "@/lib/server/accounts/sessions";
import { setPasswordByLink } from "@/lib/server/accounts/set-password";
import { throttled } from "@/lib/server/accounts/throttle";
import { atTime } from "@/lib/server/clock";
import { eventsAbout, makeUser, tokenOf } from "../support/accounts";
import { useInstallation } from "../support/use-installation";

const issuer = "https://id.example.com";
useInstallation({
  FLOORLINE_URL: "https://floorline.example.com",
  FLOORLINE_OIDC_ISSUER: issuer,
  FLOORLINE_OIDC_CLIENT_ID: "floorline",
  FLOORLINE_OIDC_CLIENT_SECRET: "secret",
});

const wrong = async () => null;
const right = async () => "in";
const tooMany = { kind: "rate-limited" };
const password = "seven copper kettles";

test("over HTTPS the cookie is secure and bound to its host", () => {
  expect(sessionCookie()).toMatchObject({
    name: expect.stringMatching(/^__Host-/),
    options: { secure: true, httpOnly: true },
  });
});

describe("the throttle", () => {
  test("checks five of thirty guesses made at once, and none more for 15 minutes", async () => {
    const check = vi.fn(wrong);
    await Promise.allSettled(Array.from({ length: 30 }, () => throttled("burst", "here", check)));
    expect(check).toHaveBeenCalledTimes(5);
    await expect(atTime(Date.now() + 14 * MINUTE_MS, () => throttled("burst", "here", right))).rejects.toMatchObject(
      tooMany,
    );
    expect(await throttled("burst", "elsewhere", right)).toBe("in");
    expect(await atTime(Date.now() + 16 * MINUTE_MS, () => throttled("burst", "here", right))).toBe("in");
  });

  test("limits one address over many accounts, without counting those who got in", async () => {
    for (let person = 0; person < 10; person++) await throttled(`staff ${person}`, "office", right);
    for (let person = 0; person < 50; person++) await throttled(`guessed ${person}`, "office", wrong);
    await expect(throttled("another", "office", right)).rejects.toMatchObject(tooMany);
  });

  test("limits one account over many addresses, until its password is reset", async () => {
    const user = await makeUser();
    for (let address = 0; address < 100; address++) await throttled(user.email, `host ${address}`, wrong);
    await expect(throttled(user.email, "home", right)).rejects.toMatchObject(tooMany);
    const { link } = await issuePasswordLink(SYSTEM, { email: user.email });
    await setPasswordByLink({ token: tokenOf(link), password });
    expect(await throttled(user.email, "home", right)).toBe("in");
  });
});

describe("single sign-on", () => {
  async function joined(subject) {
    const admin = await makeUser();
    const identity = { issuer, subject, email: `${subject}@example.com`, emailVerified: true };
    const { id } = await inviteUser(admin, { name: "Approver", email: identity.email, roles: ["approver"] });
    expect(await matchIdentity(identity)).toEqual({ id });
    return { admin, identity, id };
  }

  test("records joining, and refuses a disabled person", async () => {
    const { admin, identity, id } = await joined("leaver");
    expect((await eventsAbout(`user:${id}`)).at(-1)).toMatchObject({ type: "user.joined", data: { issuer } });
    await disableUser(admin, { id });
    expect(await matchIdentity(identity)).toEqual({ error: "NotInvited" });
  });

  test("follows a move to another provider", async () => {
    const { identity, id } = await joined("mover");
    expect(await matchIdentity({ ...identity, issuer: "https://new.example.com", subject: "7" })).toEqual({ id });
  });

  test("keeps admins out of the account, while the server's terminal can free it", async () => {
    const { admin, identity, id } = await joined("rehired");
    await expect(issuePasswordLink(admin, { id })).rejects.toThrow("reset their password there");
    const recreated = { ...identity, subject: "rehired again" };
    expect(await matchIdentity(recreated)).toEqual({ error: "NotInvited" });
    await setPasswordByLink({ token: tokenOf((await issuePasswordLink(SYSTEM, { id })).link), password });
    expect(await matchIdentity(recreated)).toEqual({ id });
  });
});
