import type { MessagePort } from "node:worker_threads";
import { isRefusal, type RefusalKind } from "@/lib/refusal";
import { tasks as audit } from "../audit/tasks";
import { tasks as certificates } from "../certificates/tasks";
import { tasks as learning } from "../learning/tasks";
import { tasks as logs } from "../logs/tasks";
import { tasks as studies } from "../studies/tasks";

const TASKS = { ...audit, ...certificates, ...learning, ...logs, ...studies };

/** Each task is `(input, progress) => result`, where input and result survive structured cloning. */
export type Tasks = typeof TASKS;
export type Progress = (share: number, note?: string) => void;

export interface TaskRequest {
  name: keyof Tasks;
  input: unknown;
  port: MessagePort;
}
export type TaskReply = { result: unknown } | { refusal: [RefusalKind, string, string | undefined] };

/** Cloning an error loses its class, so a refusal travels as data. */
export default async function work({ name, input, port }: TaskRequest): Promise<TaskReply> {
  const task = TASKS[name] as (input: unknown, progress: Progress) => unknown;
  try {
    return { result: await task(input, (share, note) => port.postMessage([share, note])) };
  } catch (error) {
    if (isRefusal(error)) return { refusal: [error.kind, error.message, error.field] };
    throw error;
  } finally {
    port.close();
  }
}
