import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import type { TrainingRows } from "@/lib/engine/learners/contract";
import { designMatrix } from "@/lib/engine/learners/coverage";
import { choleskyOrThrow, logDeterminant } from "@/lib/numeric/cholesky";
import { dot } from "@/lib/numeric/matrix";
import { moments } from "@/lib/numeric/moments";

/** How well randomized rows cover the kinds of customer, through V₀ = I + Σ x·xᵀ. */
export interface DesignCoverage {
  randomRows: number;
  width: number;
  logDeterminant: number;
  /** Eigenvectors of V₀ with the least eigenvalues, each by its largest entries. */
  weakDirections: { eigenvalue: number; entries: { name: string; loading: number }[] }[];
}

const DIRECTIONS = 3;
const PROBED_ROWS = 5_000;

export function describeCoverage(rows: TrainingRows, names: string[]): DesignCoverage {
  const { width, contexts } = rows;
  const { design, draws } = designMatrix(rows);
  const entry = (row: number, column: number) => design[Math.max(row, column) * width + Math.min(row, column)];
  const full = new Matrix(names.map((_, row) => names.map((_name, column) => entry(row, column))));
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(full, { assumeSymmetric: true });

  const weakDirections: DesignCoverage["weakDirections"] = [];
  // The decomposition lists eigenvalues smallest first.
  for (let index = 0; draws > 0 && index < width && weakDirections.length < DIRECTIONS; index++) {
    const direction = eigenvectorMatrix.getColumn(index);
    // A category's columns add up to the constant. No customer differs along such a direction, so it is no weakness.
    const { variance } = moments(Math.min(rows.count, PROBED_ROWS), (row) => dot(direction, contexts, row * width));
    if (variance < 1e-9) continue;
    const entries = direction
      .map((loading, column) => ({ name: names[column], loading }))
      .filter(({ loading }, column) => column > 0 && Math.abs(loading) >= 0.2)
      .sort((left, right) => Math.abs(right.loading) - Math.abs(left.loading))
      .slice(0, 3);
    if (entries.length > 0) weakDirections.push({ eigenvalue: realEigenvalues[index], entries });
  }
  return { randomRows: draws, width, logDeterminant: logDeterminant(choleskyOrThrow(design, width)), weakDirections };
}
