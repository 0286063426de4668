import { exampleMarket } from "../example-markets";
import { marketUnit, type Market } from "../market";
import { marketWorld } from "../market-world";
import { meanOf, type Measured, type Totals } from "../measure-run";
import { BENCHMARK, runProtocol, type Protocol } from "../protocol";
import type { World } from "../world";
import { STUDY_LEARNERS, type StudySettings } from "./settings";

export type Unit = "number" | "percent";

/** One figure. Each series has a value for each entry of `x.values`. */
export interface Figure {
  title: string;
  description: string;
  plot: "line" | "bar";
  x: { label: string; values: (number | string)[] };
  y: { label: string; unit: Unit };
  series: { label: string; values: (number | null)[] }[];
}

export interface StudyResult {
  /** What this run found, in a sentence or two. */
  finding: string;
  figures: Figure[];
}

/** What every study works with. */
export interface Lab {
  market: Market;
  world: World;
  protocol: Protocol;
  /** Says how many rounds each seed will run in all, so that progress can be told. */
  expect(rounds: number): void;
  /** One run for each seed, of the study's protocol with some changes. */
  run(note: string, changes?: Partial<Protocol>, world?: World, mostSeeds?: number): Measured[];
  /** Minor units as major ones. */
  money(minor: number): number;
}

export function openLab(settings: StudySettings, progress: (share: number, note: string) => void): Lab {
  const { logRows, rounds, delay, seeds } = settings;
  const market = exampleMarket(settings.market);
  const usualWorld = marketWorld(market);
  const protocol = { ...BENCHMARK, logRows, rounds, delay, learner: STUDY_LEARNERS[settings.learner].learner };
  let [expected, done] = [rounds, 0];
  return {
    market,
    world: usualWorld,
    protocol,
    expect: (total) => void (expected = total),
    run(note, changes = {}, world = usualWorld, mostSeeds = seeds) {
      const changed = { ...protocol, ...changes };
      const count = Math.min(seeds, mostSeeds);
      return Array.from({ length: count }, (_, index) => {
        progress(Math.min(1, done / expected), `${note}, seed ${index + 1} of ${count}`);
        done += changed.rounds / count;
        return runProtocol(world, changed, String(index + 1));
      });
    },
    money: (minor) => minor / marketUnit(market),
  };
}

/** A running total at each point of the path, averaged over the seeds. */
export function meanPath(runs: Measured[], value: (totals: Totals) => number): number[] {
  return runs[0].path.map((_, point) => meanOf(runs, (run) => value(run.path[point])));
}

export function meanTotal(runs: Measured[], value: (totals: Totals) => number): number {
  return meanOf(runs, (run) => value(run.totals));
}

export function lostMinor(totals: Totals): number {
  return totals.bestMinor - totals.revenueMinor;
}

export function lostShare(totals: Totals): number {
  return lostMinor(totals) / totals.bestMinor;
}

/** A line for each named set of runs, over the quotes served. */
export function overTime(
  figure: Pick<Figure, "title" | "description" | "y">,
  arms: Record<string, Measured[]>,
  values: (runs: Measured[]) => number[],
): Figure {
  const x = { label: "Quotes served", values: Object.values(arms)[0][0].path.map((totals) => totals.rounds) };
  const series = Object.entries(arms).map(([label, runs]) => ({ label, values: values(runs) }));
  return { ...figure, plot: "line", x, series };
}
