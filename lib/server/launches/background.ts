import type { Background } from "../jobs/definitions";

export const background: Background = {};
