import { z } from "zod";

const MISSING = "Give a reason";

export const noteSchema = z.string().trim().max(2_000, "Keep it under 2,000 characters");
export const reasonSchema = z.string(MISSING).trim().min(1, MISSING).max(2_000, "Keep it under 2,000 characters");
