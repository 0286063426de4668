import { db } from "../db/client";
import { SYSTEM } from "./actor";

/** Names for the people, keys and system that events and rows refer to by id. An unknown id names itself. */
export async function actorNames(ids: Iterable<string | null | undefined>): Promise<Record<string, string>> {
  const wanted = [...new Set(ids)].filter((id) => typeof id === "string");
  const query = { where: { id: { in: wanted } }, select: { id: true, name: true } };
  const [users, keys] = await Promise.all([db().user.findMany(query), db().apiKey.findMany(query)]);
  return Object.fromEntries([
    ...wanted.map((id) => [id, id]),
    [SYSTEM.id, SYSTEM.name],
    ...users.map(({ id, name }) => [id, name]),
    ...keys.map(({ id, name }) => [id, `${name} (API key)`]),
  ]);
}

export async function isDemo(): Promise<boolean> {
  return (await db().setting.count({ where: { name: "demo" } })) > 0;
}
