import { assess } from "@/lib/certify/certify";
import { diagnose } from "@/lib/certify/diagnose";
import { writeDocument, type Subject } from "@/lib/certify/document";
import { reproduce } from "@/lib/certify/reproduce";
import type { Contexts } from "@/lib/certify/reweigh";
import type { LogTable } from "@/lib/logs/log-table";
import type { LoggingPolicy } from "@/lib/logs/logging-policy";
import { readContexts } from "@/lib/logs/read-contexts";
import { withLogFile } from "../logs/log-file";

function certifyLog(
  { table, subject, recent }: { table: LogTable; subject: Subject; recent?: Contexts },
  progress: (share: number, note?: string) => void,
) {
  progress(0.4, "Checking the log and bounding its revenue");
  const { report, basis, offers } = assess(table, subject.policy, subject.options, recent);
  progress(0.8, "Fitting the demand curve");
  return { ...writeDocument(subject, report, basis), diagnostics: diagnose(offers, report) };
}

function readRecentContexts({ bytes, policy }: { bytes: Uint8Array; policy: LoggingPolicy }) {
  return withLogFile(bytes, (file) => readContexts(file, policy));
}

export const tasks = { certifyLog, readRecentContexts, reproduceCertificate: reproduce };
