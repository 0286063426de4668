import { readdirSync, readFileSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { KEY_SCOPES, ROLES } from "@/lib/policy/roles";
import { isRefusal, REFUSAL_STATUS } from "@/lib/refusal";
import { disableUser } from "@/lib/server/accounts/change-user";
import { revokeApiKey } from "@/lib/server/accounts/revoke-api-key";
import { OPERATIONS } from "@/lib/server/api/registry";
import { config } from "@/lib/server/config";
import { makeCookie, makeKey, makeUser } from "../../support/accounts";
import { useApi } from "../../support/use-api";
import { useInstallation } from "../../support/use-installation";
import { ACTIONS, ANYONE, PAGES, ROUTES } from "./who-may";

// Next supplies these only inside a request. The session, the roles and the actions are the real ones.
const request = vi.hoisted(() => ({ headers: {} }));
vi.mock("next/headers", () => ({ headers: async () => new Headers(request.headers), cookies: async () => new Map() }));
vi.mock("next/cache", () => ({ refresh() {} }));

useInstallation();
const api = useApi();

const NO_SUCH_ID = "00000000-0000-4000-8000-000000000000";
const files = readdirSync("app", { recursive: true }).map((file) => file.replaceAll(sep, "/"));
const load = (file) => import(resolve("app", file));
const routeOf = (file) =>
  `/${file
    .split("/")
    .slice(0, -1)
    .filter((folder) => !folder.startsWith("("))
    .join("/")}`;
const callers: Record<string, Record<string, string>> = { nobody: {} };

beforeAll(async () => {
  const admin = await makeUser();
  const browser = async (user) => ({ cookie: await makeCookie(user), origin: config().publicUrl });
  const bearer = ({ key }) => ({ authorization: `Bearer ${key}` });
  for (const role of ROLES) callers[role] = await browser(await makeUser([role]));
  for (const scope of KEY_SCOPES) callers[`key:${scope}`] = bearer(await makeKey([scope], admin));

  const [leaver, oldKey] = [await makeUser(), await makeKey()];
  Object.assign(callers, { "disabled-admin": await browser(leaver), "revoked-key": bearer(oldKey) });
  await disableUser(admin, leaver);
  await revokeApiKey(admin, oldKey);
});

/** Each call has no input, so a caller who is let in gets an answer or a complaint about the input, never a fault. */
async function expectAdmitted(row: string, call: (headers: Record<string, string>) => Promise<number>) {
  const admitted = [];
  for (const [name, headers] of Object.entries(callers)) {
    request.headers = headers;
    const status = await call(headers);
    expect(status, name).toBeLessThan(500);
    if (status !== 401 && status !== 403) admitted.push(name);
  }
  expect(admitted.sort()).toEqual((row === ANYONE ? Object.keys(callers) : row.split(" ")).sort());
}

/** The status that a browser would be given for what a page or an action throws. */
function statusOfThrown(error): number {
  if (isRefusal(error)) return REFUSAL_STATUS[error.kind];
  if (error.digest?.startsWith("NEXT_REDIRECT")) return error.digest.includes(";/sign-in") ? 401 : 307;
  if (error.digest?.endsWith(";404")) return 404;
  throw error;
}

describe("server actions", () => {
  const actions = new Map();
  beforeAll(async () => {
    const sources = files.filter((file) => /\.tsx?$/.test(file));
    for (const file of sources.filter((file) => readFileSync(join("app", file), "utf8").includes('"use server"'))) {
      // An action declared inside a component could not be found, or tried.
      expect(file).toMatch(/actions\.ts$/);
      for (const [name, action] of Object.entries(await load(file))) {
        expect(actions.has(`${routeOf(file)} ${name}`), name).toBe(false);
        actions.set(`${routeOf(file)} ${name}`, action);
      }
    }
  });

  test("each has a row", () => {
    expect([...actions.keys()].sort()).toEqual(Object.keys(ACTIONS).sort());
  });

  test.each(Object.entries(ACTIONS))("%s admits %s", (name, row) =>
    expectAdmitted(row, () =>
      actions
        .get(name)(new FormData())
        .then((result) => result.status ?? 200, statusOfThrown),
    ),
  );
});

describe("API routes", () => {
  test("each has a row, and sign-in is the only one that Next answers", () => {
    expect(OPERATIONS.map(({ method, path }) => `${method} ${path}`).sort()).toEqual(Object.keys(ROUTES).sort());
    expect(files.filter((file) => /(^|\/)route\.\w+$/.test(file))).toEqual(["api/auth/[...nextauth]/route.ts"]);
  });

  test.each(Object.entries(ROUTES))("%s admits %s", (name, row) => {
    const [method, path] = name.split(" ");
    return expectAdmitted(row, async (headers) => {
      const response = await fetch(api.url + path.replace(/\{\w+\}/g, NO_SUCH_ID), { method, headers });
      await response.arrayBuffer();
      return response.status;
    });
  });
});

describe("pages", () => {
  const pages = new Map(files.filter((file) => /(^|\/)page\.tsx$/.test(file)).map((file) => [routeOf(file), file]));

  test("each has a row", () => {
    expect([...pages.keys()].sort()).toEqual(Object.keys(PAGES).sort());
  });

  // Without its layouts, which a browser can ask Next to skip.
  test.each(Object.entries(PAGES))("%s admits %s", async (route, row) => {
    const { default: page } = await load(pages.get(route));
    const params = Object.fromEntries([...route.matchAll(/\[(\w+)\]/g)].map(([, name]) => [name, NO_SUCH_ID]));
    const props = { params: Promise.resolve(params), searchParams: Promise.resolve({}) };
    await expectAdmitted(row, async () => page(props).then(() => 200, statusOfThrown));
  });
});
