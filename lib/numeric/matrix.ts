import { EigenvalueDecomposition, Matrix } from "ml-matrix";

/** Matrices are flat and row-major. Symmetric ones need only their lower triangle. */
export function identity(size: number, scale = 1): Float64Array {
  const matrix = new Float64Array(size * size);
  for (let row = 0; row < size; row++) matrix[row * size + row] = scale;
  return matrix;
}

/** The product of `weights` with the entries of `values` that start at `offset`. */
export function dot(weights: ArrayLike<number>, values: ArrayLike<number>, offset = 0): number {
  let sum = 0;
  for (let k = 0; k < weights.length; k++) sum += weights[k] * values[offset + k];
  return sum;
}

/** Adds weight·x·xᵀ to the lower triangle, for the x that starts at `offset`. */
export function addOuter(
  matrix: Float64Array,
  size: number,
  values: ArrayLike<number>,
  offset: number,
  weight: number,
): void {
  for (let row = 0; row < size; row++) {
    const scaled = weight * values[offset + row];
    if (scaled === 0) continue;
    for (let column = 0; column <= row; column++) matrix[row * size + column] += scaled * values[offset + column];
  }
}

/** The lower triangle of Σ weight·x·xᵀ, with one weight a row. Taking four rows at a time saves most of the stores. */
export function weightedGram(values: Float32Array, size: number, weights: Float64Array): Float64Array {
  const matrix = new Float64Array(size * size);
  let row = 0;
  for (; row + 4 <= weights.length; row += 4) {
    const a = row * size;
    const b = a + size;
    const c = b + size;
    const d = c + size;
    for (let k = 0; k < size; k++) {
      const byA = weights[row] * values[a + k];
      const byB = weights[row + 1] * values[b + k];
      const byC = weights[row + 2] * values[c + k];
      const byD = weights[row + 3] * values[d + k];
      for (let j = 0; j <= k; j++) {
        matrix[k * size + j] += byA * values[a + j] + byB * values[b + j] + byC * values[c + j] + byD * values[d + j];
      }
    }
  }
  for (; row < weights.length; row++) addOuter(matrix, size, values, row * size, weights[row]);
  return matrix;
}

/** The eigenvalues of a symmetric matrix, smallest first. */
export function eigenvalues(matrix: ArrayLike<number>, size: number): number[] {
  const full = new Matrix(size, size);
  for (let row = 0; row < size; row++) {
    for (let column = 0; column <= row; column++) {
      full.set(row, column, matrix[row * size + column]).set(column, row, matrix[row * size + column]);
    }
  }
  return new EigenvalueDecomposition(full, { assumeSymmetric: true }).realEigenvalues.sort((a, b) => a - b);
}
