/** A = L·Lᵀ. Matrices here are flat and row-major, and only their lower triangle is read. */
export interface Cholesky {
  size: number;
  lower: Float64Array;
  /** Each row's first non-zero column. Skipping the zeros before it makes a banded matrix cost only its band. */
  firstColumn: Int32Array;
}

/** Null when the matrix is not positive definite. With `inPlace`, the factor overwrites it. */
export function cholesky(matrix: Float64Array, size: number, inPlace = false): Cholesky | null {
  const lower = inPlace ? matrix : matrix.slice();
  const firstColumn = new Int32Array(size);
  for (let row = 0; row < size; row++) {
    const at = row * size;
    let first = 0;
    while (first < row && lower[at + first] === 0) first++;
    firstColumn[row] = first;
    for (let column = first; column <= row; column++) {
      const other = column * size;
      let rest = lower[at + column];
      for (let k = Math.max(first, firstColumn[column]); k < column; k++) rest -= lower[at + k] * lower[other + k];
      if (column < row) lower[at + column] = rest / lower[other + column];
      else if (rest > 0) lower[at + row] = Math.sqrt(rest);
      else return null;
    }
  }
  return { size, lower, firstColumn };
}

/** For matrices that a ridge makes positive definite, so that a failure is a fault. */
export function choleskyOrThrow(matrix: Float64Array, size: number): Cholesky {
  const factor = cholesky(matrix, size);
  if (!factor) throw new RangeError("The matrix is not positive definite");
  return factor;
}

/** The x with A·x = b. */
export function solve({ size, lower, firstColumn }: Cholesky, b: ArrayLike<number>): Float64Array {
  const x = new Float64Array(b);
  for (let row = 0; row < size; row++) {
    let rest = x[row];
    for (let k = firstColumn[row]; k < row; k++) rest -= lower[row * size + k] * x[k];
    x[row] = rest / lower[row * size + row];
  }
  for (let row = size - 1; row >= 0; row--) {
    const value = (x[row] /= lower[row * size + row]);
    for (let k = firstColumn[row]; k < row; k++) x[k] -= lower[row * size + k] * value;
  }
  return x;
}

/** A⁻¹, by Takahashi's recurrence, which also skips the factor's zeros. */
export function invert({ size, lower, firstColumn }: Cholesky): Float64Array {
  const inverse = new Float64Array(size * size);
  const below = new Int32Array(size);
  for (let row = size - 1; row >= 0; row--) {
    let count = 0;
    for (let k = row + 1; k < size; k++) if (firstColumn[k] <= row) below[count++] = k;
    const pivot = lower[row * size + row];
    for (let column = size - 1; column >= row; column--) {
      let rest = column === row ? 1 / pivot : 0;
      for (let k = 0; k < count; k++) rest -= lower[below[k] * size + row] * inverse[below[k] * size + column];
      inverse[row * size + column] = inverse[column * size + row] = rest / pivot;
    }
  }
  return inverse;
}

export function logDeterminant({ size, lower }: Cholesky): number {
  let sum = 0;
  for (let row = 0; row < size; row++) sum += Math.log(lower[row * size + row]);
  return 2 * sum;
}
