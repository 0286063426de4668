import { FEATURE_CLASSES, FEATURE_TYPES } from "@/lib/engine/features";
import { CLASS_LABELS } from "@/lib/logs/feature-classes";

export const TYPE_LABELS = { number: "Number", category: "Category", boolean: "Yes or no" };
export const TYPE_CHOICES = FEATURE_TYPES.map((value) => ({ value, label: TYPE_LABELS[value] }));
export const CLASS_CHOICES = FEATURE_CLASSES.map((value) => ({ value, ...CLASS_LABELS[value] }));
