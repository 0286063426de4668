import fc from "fast-check";
import { Matrix, determinant, inverse } from "ml-matrix";
import { expect, test } from "vitest";
import { cholesky, invert, logDeterminant, solve } from "@/lib/numeric/cholesky";
import { fitLogistic, sigmoid } from "@/lib/numeric/logistic";
import { eigenvalues, weightedGram } from "@/lib/numeric/matrix";
import { seededRandom } from "@/lib/numeric/random";

const expectClose = (actual, expected) =>
  Array.from(expected).forEach((value, k) => expect(actual[k]).toBeCloseTo(value, 6));

test("solves, inverts and measures dense and banded matrices as a general library does", () => {
  const check = (size, band, seed) => {
    const random = seededRandom(seed);
    const lower = Matrix.zeros(size, size).apply(function (row, column) {
      const inBand = column <= row && (row - column <= band || row === size - 1);
      this.set(row, column, row === column ? 1 + random() : inBand ? random() - 0.5 : 0);
    });
    const matrix = lower.mmul(lower.transpose());
    const flat = Float64Array.from(matrix.to1DArray());
    const factor = cholesky(flat, size);
    const target = Array.from({ length: size }, random);
    expectClose(invert(factor), inverse(matrix).to1DArray());
    expectClose(solve(factor, target), inverse(matrix).mmul(Matrix.columnVector(target)).to1DArray());
    expect(logDeterminant(factor)).toBeCloseTo(Math.log(determinant(matrix)), 6);
    expect(eigenvalues(flat, size).reduce((sum, value) => sum + Math.log(value), 0)).toBeCloseTo(
      logDeterminant(factor),
      6,
    );
  };
  fc.assert(fc.property(fc.integer({ min: 1, max: 9 }), fc.nat(9), fc.nat(), check), { seed: 1, numRuns: 60 });
});

test("a matrix that is not positive definite has no factor", () => {
  expect(cholesky(Float64Array.of(1, 2, 2, 1), 2)).toBeNull();
});

test("the weighted Gram matrix counts every row, whatever is left over from blocks of four", () => {
  for (let count = 0; count < 10; count++) {
    const values = Float32Array.from({ length: 2 * count }, (_, at) => (at % 2 === 0 ? 1 : (at + 1) / 2));
    const gram = weightedGram(values, 2, new Float64Array(count).fill(2));
    expect([gram[0], gram[2], gram[3]]).toEqual([
      2 * count,
      count * (count + 1),
      (count * (count + 1) * (2 * count + 1)) / 3,
    ]);
  }
});

test("logistic regression finds the weights, and stays finite when the outcomes separate", () => {
  const random = seededRandom("logistic");
  const rows = Array.from({ length: 20_000 }, () => [1, 2 * random() - 1]);
  const weights = fitLogistic(
    rows.flat(),
    2,
    rows.map(([, x]) => Number(random() < sigmoid(0.5 - 2 * x))),
  );
  expect(Math.abs(weights[0] - 0.5) + Math.abs(weights[1] + 2)).toBeLessThan(0.15);
  expect(
    fitLogistic(
      rows.flat(),
      2,
      rows.map(([, x]) => Number(x > 0)),
    ).every(Number.isFinite),
  ).toBe(true);
});
