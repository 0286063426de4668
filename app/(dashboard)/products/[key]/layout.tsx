import type { ReactNode } from "react";
import { Badge, ButtonLink, PageHeader, Tabs } from "@/app/_components";
import { requireActor } from "@/app/_server/require-actor";
import { readDeployment } from "@/lib/server/deployments/queries";
import { readProduct } from "@/lib/server/products/queries";

const TABS = ["Logs", "Policies", "Certificates", "Launches", "Integrate"];

export default async function ProductLayout({
  params,
  children,
}: {
  params: Promise<{ key: string }>;
  children: ReactNode;
}) {
  await requireActor();
  const { id, key, name, simulated } = await readProduct((await params).key);
  const isDeployed = (await readDeployment({ productId: id })) !== null;
  const home = `/products/${key}`;
  return (
    <>
      <PageHeader
        title={name}
        breadcrumbs={[{ label: "Products", href: "/products" }]}
        badge={simulated && <Badge icon={false}>Simulated</Badge>}
        actions={
          isDeployed && (
            <>
              <ButtonLink href={`/audit/quotes?product=${key}`}>Quotes</ButtonLink>
              <ButtonLink href={`/deployments/${key}`}>Deployment</ButtonLink>
            </>
          )
        }
      />
      <Tabs
        label="Product"
        tabs={[
          { label: "Overview", href: home },
          ...TABS.map((label) => ({ label, href: `${home}/${label.toLowerCase()}` })),
        ]}
      />
      {children}
    </>
  );
}
