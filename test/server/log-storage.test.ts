import { describe, expect, it } from "vitest";
import { logHash } from "@/lib/logs/log-hash";
import { PAGE_ROWS } from "@/lib/logs/log-pages";
import { recordAt } from "@/lib/logs/propensity-record";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { sql } from "@/lib/server/db/client";
import { eraseLogData, eraseLogRows, findCustomerRows } from "@/lib/server/logs/erase-log-rows";
import { loadLog } from "@/lib/server/logs/load-log";
import { governed } from "@/lib/server/streams/governance";
import { productWithLog } from "../support/products";
import { useInstallation } from "../support/use-installation";

useInstallation();

describe("a stored log", () => {
  it("loads as it was stored across pages, and loses one customer and nothing else to an erasure", async () => {
    const { logId, table } = await productWithLog({ rows: PAGE_ROWS + 50 });
    const loaded = await loadLog(logId);
    expect(logHash(loaded.table).hash).toBe(loaded.log.hash);
    const row = PAGE_ROWS + 9;
    for (const at of [0, PAGE_ROWS - 1, row]) expect(recordAt(loaded.table, at)).toEqual(recordAt(table, at));

    const customer = `customer-${row + 1}`;
    expect(await findCustomerRows(customer)).toMatchObject([{ logId, ...recordAt(table, row) }]);
    expect(await governed(SYSTEM, (transaction) => eraseLogRows(transaction, customer))).toBe(1);
    expect(await findCustomerRows(customer)).toEqual([]);

    const after = await loadLog(logId);
    const features = { region: null, basket: null, member: null };
    expect(recordAt(after.table, row)).toEqual({ ...recordAt(table, row), erased: true, features });
    expect(recordAt(after.table, row + 1)).toEqual(recordAt(table, row + 1));
    expect(logHash(after.table, after.log.contextDigest).hash).toBe(loaded.log.hash);
    expect(after.log.erasedRows).toBe(1);
  });

  it("keeps its offers and its hash when retention erases everyone", async () => {
    const { logId, table } = await productWithLog({ rows: 300 });
    expect(await governed(SYSTEM, (transaction) => eraseLogData(transaction, logId))).toBe(300);
    const { table: erased, log } = await loadLog(logId);
    expect(erased.erased.every((flag) => flag === 1)).toBe(true);
    expect(erased.features[0].levels).toEqual([""]);
    expect(erased.bought).toEqual(table.bought);
    expect(logHash(erased, log.contextDigest).hash).toBe(log.hash);
  });

  it("cannot have its offers or its policy rewritten", async () => {
    await expect(sql("UPDATE log_pages SET offers = ''")).rejects.toThrow("cannot be changed");
    await expect(sql(`UPDATE "LoggingPolicy" SET body = '{}'`)).rejects.toThrow("cannot be changed");
  });
});
