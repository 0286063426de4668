import { csvFile } from "@/lib/csv";
import { binStudy, overlapStudy } from "./coverage";
import { driftStudy } from "./drift";
import { horizonStudy } from "./horizon";
import type { StudyKind, StudySettings } from "./settings";
import { openLab, type Lab, type StudyResult } from "./study";
import { ablationStudy, warmStartStudy } from "./warm-start";
import { wrapperStudy } from "./wrapper";

const RUNNERS: Record<StudyKind, (lab: Lab) => StudyResult> = {
  "warm-start": warmStartStudy,
  bins: binStudy,
  ablations: ablationStudy,
  overlap: overlapStudy,
  wrapper: wrapperStudy,
  drift: driftStudy,
  horizon: horizonStudy,
};

/** The paper's section 8. The same settings always give the same result. */
export function runStudy(
  settings: StudySettings,
  progress: (share: number, note: string) => void = () => {},
): StudyResult {
  return RUNNERS[settings.kind](openLab(settings, progress));
}

/** One row for each plotted point. */
export function studyCsv({ figures }: StudyResult): string {
  const rows = figures.flatMap(({ title, x, y, series }) =>
    series.flatMap(({ label, values }) =>
      values.map((value, point) => [title, label, x.label, x.values[point], y.label, value]),
    ),
  );
  return csvFile(["figure", "series", "x_label", "x", "y_label", "y"], rows);
}
