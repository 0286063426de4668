import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { SAMPLE_POLICY, sampleOffers } from "@/lib/logs/sample-log";
import { temporaryDirectory } from "../support/database";
import { delimited } from "../support/log-files";

const cwd = temporaryDirectory();
afterAll(() => rmSync(cwd, { recursive: true }));
const offers = sampleOffers(1_000);

function certify(rows, ...flags) {
  writeFileSync(join(cwd, "log.csv"), delimited(rows));
  writeFileSync(join(cwd, "policy.json"), JSON.stringify(SAMPLE_POLICY));
  return spawnSync(process.execPath, [resolve("dist/cli.js"), "certify", "log.csv", "--policy", "policy.json", ...flags], { cwd, encoding: "utf8" });
}

describe("floorline certify", () => {
  it("prints the bound as JSON in major units, and names rejected rows apart from it", () => {
    const { status, stdout, stderr } = certify([...offers, { ...offers[0], bought: 2 }], "--json", "--rejected", "bad.csv");
    const atBaseline = offers.filter(({ price }) => price === 30);
    const estimate = (30 * atBaseline.filter(({ bought }) => bought).length) / atBaseline.length;
    const result = JSON.parse(stdout);
    expect([status, result]).toEqual([
      0,
      { rows: { used: 1_000, rejected: 1 }, estimate: expect.closeTo(estimate, 9), radius: expect.closeTo(1.2, 0), lowerBound: expect.closeTo(estimate - result.radius, 9), method: "clopper-pearson" },
    ]);
    expect(stderr).toContain("row 1002: bought is not a yes or a no");
    expect(readFileSync(join(cwd, "bad.csv"), "utf8")).toContain("\r\n1002,");
  });

  it("says it in a sentence without --json, and reweights to a recent sample", () => {
    writeFileSync(join(cwd, "recent.csv"), delimited(offers.filter(({ basket }) => basket < 50).map(({ region, basket, member }) => ({ region, basket, member }))));
    const bound = (...flags) => Number(/^With 97.5% confidence, the baseline earns at least \$([\d.]+) an offer/.exec(certify(offers, ...flags).stdout)[1]);
    expect(bound("--recent", "recent.csv")).toBeLessThan(bound() - 2);
  });

  it("exits 1 with the cause on stderr, and never writes over its input", () => {
    const blanks = offers.map((offer) => ({ ...offer, bought: offer.bought || "" }));
    expect(certify(blanks, "--json")).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("could bias the certificate") });
    expect(certify(offers, "--rejected", "./log.csv")).toMatchObject({ status: 1, stderr: expect.stringContaining("being read") });
  });
});
