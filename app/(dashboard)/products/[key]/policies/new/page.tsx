import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import type { LoggingPolicy } from "@/lib/logs/logging-policy";
import { declaredBaseline } from "@/lib/logs/policy-baseline";
import { readProgress } from "@/lib/server/products/progress";
import { listLoggingPolicies, readProduct } from "@/lib/server/products/queries";
import { savePolicy } from "../../../actions";
import { PolicyEditor } from "../../_policy/policy-editor";

export const metadata = { title: "New logging policy" };

export default async function NewPolicyPage({
  params,
  searchParams,
}: {
  params: Promise<{ key: string }>;
  searchParams: SearchParams;
}) {
  await requireActor("products.write");
  const product = await readProduct((await params).key);
  const { from } = await readFilters(searchParams);
  const versions = await listLoggingPolicies(product.id);
  const { currency, features, baseline } = product;
  const blank: LoggingPolicy = {
    currency,
    priceColumn: "price",
    outcomeColumn: "bought",
    features: features.map(({ name, type }) => ({ name, type })),
    baseline: declaredBaseline(baseline, currency),
    randomization: { kind: "none" },
  };
  const initial = (versions.find(({ version }) => String(version) === from) ?? versions[0])?.policy ?? blank;
  const { wasCertified } = await readProgress(product);
  return (
    <PolicyEditor
      product={product}
      wasCertified={wasCertified}
      initial={initial}
      columns={null}
      action={savePolicy}
      submit="Save as a new version"
    />
  );
}
