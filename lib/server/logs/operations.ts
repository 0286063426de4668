import type { Operation } from "../api/operation";

export const operations: Operation[] = [];
