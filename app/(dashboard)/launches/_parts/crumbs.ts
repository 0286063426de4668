import type { AssessedLaunch } from "@/lib/server/launches/assess-launches";

/** The breadcrumbs of a page beneath a launch's own. */
export function crumbsTo({ id, number, product }: AssessedLaunch) {
  return [
    { label: "Reviews", href: "/launches" },
    { label: `${product.name}: launch ${number}`, href: `/launches/${id}` },
  ];
}
