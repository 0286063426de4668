import type { MessagePort } from "node:worker_threads";
import { isRefusal, type RefusalKind } from "@/lib/refusal";

const audit = () => import("../audit/tasks");
const certificates = () => import("../certificates/tasks");
const learning = () => import("../learning/tasks");
const logs = () => import("../logs/tasks");
const studies = () => import("../studies/tasks");

/** Where each task is. A thread loads only what it is asked for, to save start-up time and memory. */
const HOMES = {
  verifyTrail: audit,
  certifyLog: certificates,
  readRecentContexts: certificates,
  reproduceCertificate: certificates,
  encodeLog: learning,
  warmStart: learning,
  refit: learning,
  simulateLaunch: learning,
  previewLogFile: logs,
  packLog: logs,
  packLogFile: logs,
  runStudy: studies,
};
type Homes = typeof HOMES;

/** Each task is `(input, progress) => result`, where input and result survive structured cloning. */
export type Tasks = {
  [Name in keyof Homes]: Homes[Name] extends () => Promise<{ tasks: Record<Name, infer Task> }> ? Task : never;
};
export type Progress = (share: number, note?: string) => void;

export interface TaskRequest {
  name: keyof Tasks;
  input: unknown;
  port: MessagePort;
}
export type TaskReply = { result: unknown } | { refusal: [RefusalKind, string, string | undefined] };

/** Cloning an error loses its class, so a refusal travels as data. */
export default async function work({ name, input, port }: TaskRequest): Promise<TaskReply> {
  const { tasks } = await HOMES[name]();
  const task = Reflect.get(tasks, name) as (input: unknown, progress: Progress) => unknown;
  try {
    return { result: await task(input, (share, note) => port.postMessage([share, note])) };
  } catch (error) {
    if (isRefusal(error)) return { refusal: [error.kind, error.message, error.field] };
    throw error;
  } finally {
    port.close();
  }
}
