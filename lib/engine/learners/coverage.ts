import { z } from "zod";
import { addOuter, identity } from "@/lib/numeric/matrix";
import { ROW_RANDOM, type Pricer, type TrainingRows } from "./contract";

/** Which contexts the random prices so far have covered. */
export const coverageSchema = z.strictObject({
  /** V⁻¹, row by row, where V = I + Σ x·xᵀ over random rows. */
  inverse: z.array(z.number()),
  mu: z.number().positive(),
  draws: z.int().min(0),
});
export type Coverage = z.infer<typeof coverageSchema>;

/** The lower triangle of V. */
export function designMatrix(rows: TrainingRows, over: "random rows" | "every row" = "random rows") {
  const design = identity(rows.width);
  let draws = 0;
  let sales = 0;
  for (let row = 0; row < rows.count; row++) {
    if (over === "random rows" && rows.kind[row] !== ROW_RANDOM) continue;
    addOuter(design, rows.width, rows.contexts, row * rows.width, 1);
    draws++;
    sales += rows.bought[row];
  }
  return { design, draws, sales };
}

/** ‖x‖² in V⁻¹. */
function leverage(inverse: ArrayLike<number>, context: ArrayLike<number>): number {
  const width = context.length;
  let sum = 0;
  for (let row = 0; row < width; row++) {
    if (context[row] === 0) continue;
    let cross = 0;
    for (let column = 0; column < row; column++) cross += inverse[row * width + column] * context[column];
    sum += context[row] * (2 * cross + inverse[row * width + row] * context[row]);
  }
  return sum;
}

/**
 * The μ rule: draw while ‖x‖ in V⁻¹ exceeds μ. Draws that the model has not seen are counted as if all had this very
 * context, so however long outcomes take, at most 1/μ² are ever waiting.
 */
export function drawRule(coverage: Coverage): Pricer["needsDraw"] {
  const inverse = Float64Array.from(coverage.inverse);
  const threshold = coverage.mu * coverage.mu;
  return (context, unlearnedDraws) => {
    const norm = leverage(inverse, context);
    return norm > threshold * (1 + unlearnedDraws * norm);
  };
}
