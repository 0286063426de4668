import { assess } from "@/lib/certify/certify";
import { diagnose } from "@/lib/certify/diagnose";
import { writeDocument, type Subject } from "@/lib/certify/document";
import { reproduce } from "@/lib/certify/reproduce";
import type { Contexts } from "@/lib/certify/reweigh";
import type { LogTable } from "@/lib/logs/log-table";

function certifyLog(
  { table, subject, recent }: { table: LogTable; subject: Subject; recent?: Contexts },
  progress: (share: number, note?: string) => void,
) {
  progress(0.4, "Checking the log and bounding its revenue");
  const { report, basis, offers } = assess(table, subject.policy, subject.options, recent);
  progress(0.8, "Fitting the demand curve");
  return { ...writeDocument(subject, report, basis), diagnostics: diagnose(offers, report) };
}

export const tasks = { certifyLog, reproduceCertificate: reproduce };
