import { z } from "zod";
import { formatNumber } from "@/lib/format";
import { EXAMPLE_MARKETS } from "../example-markets";

export const STUDIES = {
  "warm-start": {
    title: "Cold against warm start",
    question: "How much regret, and how many random prices, does a log save?",
  },
  bins: { title: "Bin coverage", question: "Does the log cover the increments where the learner ends up searching?" },
  ablations: {
    title: "Ablations",
    question: "Which half of the classic warm start matters: valuation or demand?",
  },
  overlap: { title: "Overlap ρ", question: "How much of a log needs to be randomized?" },
  wrapper: {
    title: "Safety gate",
    question: "What do no gate, the paper’s rule and the reserve cost and protect, over β?",
  },
  drift: { title: "Drift", question: "What happens when valuations or customers change halfway?" },
  horizon: {
    title: "Regret against T",
    question: "Does regret grow as T^⅔, from a thousand quotes to a million?",
  },
};
export type StudyKind = keyof typeof STUDIES;

export const STUDY_LEARNERS = {
  pooled: { label: "Pooled", learner: { kind: "pooled" } },
  classic: { label: "Classic, practical constants", learner: { kind: "classic", preset: "practical" } },
  theory: { label: "Classic, the theory’s constants", learner: { kind: "classic", preset: "theory" } },
} as const;

const keysOf = <Key extends string>(record: Record<Key, unknown>) => Object.keys(record) as [Key, ...Key[]];

function count(least: number, most: number, usual: number) {
  const error = `Choose from ${formatNumber(least)} to ${formatNumber(most)}`;
  return z.coerce.number({ error }).int(error).min(least, error).max(most, error).default(usual);
}

export const studySettingsSchema = z.object({
  kind: z.enum(keysOf(STUDIES)),
  market: z.enum(EXAMPLE_MARKETS.map((market) => market.name)).default("textbook"),
  learner: z.enum(keysOf(STUDY_LEARNERS)).default("pooled"),
  logRows: count(1_000, 100_000, 20_000),
  rounds: count(1_000, 100_000, 20_000),
  delay: count(0, 10_000, 0),
  seeds: count(1, 10, 3),
});
export type StudySettings = z.infer<typeof studySettingsSchema>;
