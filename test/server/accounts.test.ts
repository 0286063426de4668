import { beforeAll, describe, expect, test } from "vitest";
import { HOUR_MS } from "@/lib/durations";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { changeRoles, disableUser, enableUser, renameSelf } from "@/lib/server/accounts/change-user";
import { checkPassword } from "@/lib/server/accounts/check-password";
import { createUser } from "@/lib/server/accounts/create-user";
import { createFirstAdmin, firstAdminLink } from "@/lib/server/accounts/first-admin";
import { inviteUser } from "@/lib/server/accounts/invite-user";
import { issuePasswordLink } from "@/lib/server/accounts/issue-password-link";
import { actorNames, describeLink, sharedAccess } from "@/lib/server/accounts/queries";
import { readSession } from "@/lib/server/accounts/sessions";
import { changePassword, setPasswordByLink } from "@/lib/server/accounts/set-password";
import { atTime } from "@/lib/server/clock";
import { db, sql } from "@/lib/server/db/client";
import { eventsAbout, makeCookie, makeKey, makeUser, tokenOf } from "../support/accounts";
import { useInstallation } from "../support/use-installation";

useInstallation();

const password = "seven copper kettles";
const after = (hours, work) => atTime(Date.now() + hours * HOUR_MS, work);
const invite = (by, email, roles = ["approver"]) => inviteUser(by, { name: "Invited person", email, roles });
let admin, firstLinks;

beforeAll(async () => {
  firstLinks = [await firstAdminLink(), await firstAdminLink()];
  admin = await createFirstAdmin({
    token: tokenOf(firstLinks[0]),
    name: "First person",
    email: "first@example.com",
    password,
  });
});

describe("the first admin", () => {
  test("ends every set-up link, and no more are issued", async () => {
    expect(admin.roles).toEqual(["admin"]);
    expect(await firstAdminLink()).toBeNull();
    for (const link of firstLinks) {
      const again = createFirstAdmin({ token: tokenOf(link), name: "Again", email: "again@example.com", password });
      await expect(again).rejects.toMatchObject({ kind: "not-found" });
    }
  });

  test("cannot be disabled or demoted while the only other admin has not joined", async () => {
    await invite(admin, "pending@example.com", ["admin"]);
    await expect(disableUser(admin, admin)).rejects.toThrow("last admin");
    await expect(changeRoles(admin, { id: admin.id, roles: ["auditor"] })).rejects.toThrow("last admin");
    expect((await eventsAbout(`user:${admin.id}`)).map(({ type }) => type)).toEqual(["user.created"]);
  });
});

describe("one-time links", () => {
  test("an invitation works once, and the trail says who could have used it", async () => {
    const { id, link } = await invite(admin, " Invited@Example.com ");
    expect(await sharedAccess(db(), admin.id, id)).toBe(false);
    await setPasswordByLink({ token: tokenOf(link), password });
    await expect(setPasswordByLink({ token: tokenOf(link), password })).rejects.toMatchObject({ kind: "not-found" });
    expect(await checkPassword({ email: "INVITED@example.com", password, address: "a" })).toMatchObject({ id });
    expect(await eventsAbout(`user:${id}`)).toMatchObject([
      { type: "user.created", actor: { id: admin.id }, data: { roles: ["approver"] } },
      { type: "user.link-issued", actor: { id: admin.id }, data: { purpose: "invitation" } },
      { type: "user.joined", actor: { id }, data: { linkIssuedBy: admin.id } },
    ]);
    expect([await sharedAccess(db(), admin.id, id), await sharedAccess(db(), id, admin.id)]).toEqual([true, true]);
    await expect(invite(admin, "invited@example.com")).rejects.toMatchObject({ kind: "conflict", field: "email" });
  });

  test("a link dies with age, with a newer link, with its person and with its issuer's role", async () => {
    const issuer = await makeUser(["admin"]);
    const { id, link } = await invite(issuer, "slow@example.com");
    expect(await after(167, () => describeLink(tokenOf(link)))).toMatchObject({ purpose: "invitation" });
    expect(await after(169, () => describeLink(tokenOf(link)))).toBeNull();

    const second = await issuePasswordLink(issuer, { id });
    expect(await describeLink(tokenOf(link))).toBeNull();
    await disableUser(admin, { id });
    await enableUser(admin, { id });
    expect(await describeLink(tokenOf(second.link))).toBeNull();

    const third = await issuePasswordLink(issuer, { id });
    await changeRoles(admin, { id: issuer.id, roles: ["manager"] });
    expect(await describeLink(tokenOf(third.link))).toBeNull();
  });

  test("a reset ends every session and the old password", async () => {
    const user = await makeUser(["approver"]);
    const cookie = await makeCookie(user);
    const { link } = await issuePasswordLink(admin, { id: user.id });
    expect(await after(25, () => describeLink(tokenOf(link)))).toBeNull();
    await expect(setPasswordByLink({ token: tokenOf(link), password: "a".repeat(20) })).rejects.toMatchObject({
      field: "password",
    });
    expect(await readSession(cookie)).not.toBeNull();
    await setPasswordByLink({ token: tokenOf(link), password });
    expect(await readSession(cookie)).toBeNull();
    expect(await checkPassword({ ...user, address: "a" })).toBeNull();
    expect((await eventsAbout(`user:${user.id}`)).at(-1)).toMatchObject({
      type: "user.password-reset",
      data: { linkIssuedBy: admin.id },
    });
  });

  test("an admin cannot choose another's password, skip their own, or make an admin from an invitation", async () => {
    const person = { name: "Puppet", email: "puppet@example.com", roles: ["approver"], password };
    await expect(createUser(admin, person)).rejects.toMatchObject({ kind: "forbidden" });
    await expect(issuePasswordLink(admin, { id: admin.id })).rejects.toMatchObject({ kind: "conflict" });
    const { link } = await invite(admin, "modest@example.com");
    await expect(createFirstAdmin({ ...person, token: tokenOf(link) })).rejects.toMatchObject({ kind: "not-found" });
  });
});

describe("sessions", () => {
  test("carry the roles held now, and end with age or when the person is disabled", async () => {
    const user = await makeUser(["approver"]);
    const cookie = `theme=dark; ${await makeCookie(user)}`;
    await changeRoles(admin, { id: user.id, roles: ["auditor", "manager"] });
    expect((await readSession(cookie)).actor.roles).toEqual(["manager", "auditor"]);
    expect(await after(13, () => readSession(cookie))).toBeNull();
    expect(await readSession(cookie.slice(0, -4))).toBeNull();

    await disableUser(admin, user);
    expect(await checkPassword({ ...user, address: "a" })).toBeNull();
    await enableUser(admin, user);
    expect(await readSession(cookie)).toBeNull();
  });

  test("a password change needs the current one, and keeps only the session that made it", async () => {
    const user = await makeUser(["auditor"]);
    const [here, elsewhere] = [await makeCookie(user), await makeCookie(user)];
    await expect(changePassword(user, { current: "wrong", password })).rejects.toMatchObject({ field: "current" });
    await changePassword(user, { current: user.password, password, keepSessionId: (await readSession(here)).id });
    expect(await readSession(here)).not.toBeNull();
    expect(await readSession(elsewhere)).toBeNull();
  });
});

test("events name people and keys by id alone, and screens look the names up", async () => {
  const [user, key] = [await makeUser(["manager"]), await makeKey()];
  await renameSelf(user, { name: "Renamed person" });
  const trail = (await sql("SELECT body FROM events")).map(({ body }) => body).join("\n");
  expect(trail).toContain("user.renamed");
  expect(trail).not.toMatch(/@|person|Checkout|scrypt|fl_|welcome/);
  expect(await actorNames([user.id, key.id, SYSTEM.id, "gone", null])).toEqual({
    [user.id]: "Renamed person",
    [key.id]: "Checkout (API key)",
    system: "Floorline",
    gone: "gone",
  });
});
