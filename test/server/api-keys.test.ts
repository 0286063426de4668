import { afterEach, expect, test, vi } from "vitest";
import { authenticateRequest } from "@/lib/server/accounts/authenticate-request";
import { changeRoles, disableUser } from "@/lib/server/accounts/change-user";
import { createApiKey } from "@/lib/server/accounts/create-api-key";
import { revokeApiKey } from "@/lib/server/accounts/revoke-api-key";
import { config } from "@/lib/server/config";
import { db, pool, sql } from "@/lib/server/db/client";
import { eventsAbout, makeCookie, makeKey, makeUser } from "../support/accounts";
import { useInstallation } from "../support/use-installation";

useInstallation({ FLOORLINE_LOG_LEVEL: "silent" });
afterEach(() => vi.restoreAllMocks());

const withKey = (key) => authenticateRequest({ method: "POST", headers: { authorization: `Bearer ${key}` } });
const unauthenticated = { kind: "unauthenticated" };

test("a key is stored only as a hash, and is refused from the moment it is revoked", async () => {
  const admin = await makeUser();
  const { key, actor } = await createApiKey(admin, { name: "Checkout", scopes: ["quotes.serve"] });
  expect(await withKey(key)).toEqual({ ...actor, ownerId: admin.id });
  expect(JSON.stringify(await sql("SELECT * FROM api_keys"))).not.toContain(key.slice(3, -4));
  await expect(withKey(`${key}0`)).rejects.toMatchObject(unauthenticated);
  await revokeApiKey(admin, actor);
  await expect(withKey(key)).rejects.toMatchObject(unauthenticated);
  expect((await eventsAbout(`key:${actor.id}`)).map(({ type }) => type)).toEqual(["key.created", "key.revoked"]);
});

test("a key revoked on another instance is refused once the cache lapses", async () => {
  const { id, key } = await makeKey();
  await withKey(key);
  await db().apiKey.update({ where: { id }, data: { revokedAt: new Date() } });
  await vi.waitFor(() => expect(withKey(key)).rejects.toMatchObject(unauthenticated), {
    timeout: 20_000,
    interval: 200,
  });
});

test("a burst of requests shares one look-up", async () => {
  const { key } = await makeKey();
  const query = vi.spyOn(pool(), "query");
  const actors = await Promise.all(Array.from({ length: 200 }, () => withKey(key)));
  expect(new Set(actors).size).toBe(1);
  expect(query.mock.calls.filter(([text]) => text.includes("FROM api_keys"))).toHaveLength(1);
});

test("a look-up that fails asks for a retry, and is not remembered", async () => {
  const { id, key } = await makeKey();
  vi.spyOn(pool(), "query").mockRejectedValueOnce(new Error("The connection was lost"));
  await expect(withKey(key)).rejects.toMatchObject({ kind: "unavailable" });
  expect(await withKey(key)).toMatchObject({ id });
});

test.each(["launches.review", "policy.review", "installation.manage"])("no key can be scoped to %s", async (scope) => {
  const creating = createApiKey(await makeUser(), { name: "Too much", scopes: [scope] });
  await expect(creating).rejects.toMatchObject({ kind: "invalid" });
});

test("a key loses what its owner loses, but goes on serving", async () => {
  const [admin, owner] = [await makeUser(), await makeUser()];
  const { key } = await makeKey(["launches.request", "customers.erase", "quotes.serve"], owner);
  expect((await withKey(key)).scopes).toHaveLength(3);
  await changeRoles(admin, { id: owner.id, roles: ["manager"] });
  expect((await withKey(key)).scopes).toEqual(["launches.request", "quotes.serve"]);
  await disableUser(admin, owner);
  expect((await withKey(key)).scopes).toEqual(["quotes.serve"]);
});

test("a session cookie reads from anywhere, and changes things only from Floorline's own pages", async () => {
  const user = await makeUser();
  const cookie = await makeCookie(user);
  const request = (method, origin) =>
    authenticateRequest({ method, headers: { cookie, origin, host: "127.0.0.1:3000" } });
  expect(await request("GET", undefined)).toMatchObject({ id: user.id });
  for (const origin of [config().publicUrl, "http://127.0.0.1:3000"])
    expect(await request("POST", origin)).toMatchObject({ id: user.id });
  for (const origin of [undefined, "null", "https://shop.example.com", "http://127.0.0.1:3001"])
    await expect(request("DELETE", origin)).rejects.toMatchObject({ kind: "forbidden" });
});
