import { z } from "zod";

/** A place in each of several streams, written `stream.seq_stream.seq`. */
export type Cursor = Map<number, number>;

export const cursorSchema = z
  .string()
  .max(20_000)
  .regex(/^\d{1,9}\.\d{1,15}(_\d{1,9}\.\d{1,15})*$/, "This is not a cursor that Floorline gave");

export function readCursor(text: string | undefined): Cursor {
  return new Map(text?.split("_").map((place) => place.split(".").map(Number) as [number, number]));
}

export function writeCursor(cursor: Cursor): string {
  return [...cursor].map((place) => place.join(".")).join("_");
}
