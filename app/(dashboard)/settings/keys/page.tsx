import { RiKey2Line } from "@remixicon/react";
import { Badge, Code, EmptyState, Section, Table, Time } from "@/app/_components";
import { requireActor } from "@/app/_server/require-actor";
import { can } from "@/lib/server/accounts/actor";
import { KEY_PREFIX } from "@/lib/server/accounts/authenticate-key";
import { listApiKeys } from "@/lib/server/accounts/queries";
import { CreateKeyDialog, RevokeKeyDialog } from "./dialogs";

export const metadata = { title: "API keys" };

type Row = Awaited<ReturnType<typeof listApiKeys>>[number];

function Status({ revokedAt, owner, scopes, scopesInForce }: Row) {
  if (revokedAt) return <Badge>Revoked</Badge>;
  if (owner.disabled) return <Badge tone="warn">Owner disabled</Badge>;
  return scopesInForce.length < scopes.length ? (
    <Badge tone="warn">Limited by owner’s roles</Badge>
  ) : (
    <Badge tone="good">Active</Badge>
  );
}

function Scopes({ scopes, scopesInForce }: Row) {
  return (
    <div className="flex flex-wrap gap-1">
      {scopes.map((scope) => (
        <Badge key={scope} icon={false}>
          {scopesInForce.includes(scope) ? scope : <s>{scope}</s>}
        </Badge>
      ))}
    </div>
  );
}

export default async function KeysPage() {
  const actor = await requireActor("audit.read");
  const keys = await listApiKeys(actor);
  const manages = can(actor, "installation.manage");
  return (
    <Section
      title="API keys"
      description={
        <>
          Send a key as <Code>Authorization: Bearer KEY</Code>. No key can approve anything.
        </>
      }
      actions={manages && <CreateKeyDialog />}
      flush
    >
      <Table
        label="API keys"
        rows={keys}
        rowKey={({ id }) => id}
        empty={
          <EmptyState title="No API keys yet" icon={<RiKey2Line />}>
            Your checkout needs one to ask for prices and report purchases.
          </EmptyState>
        }
        columns={[
          {
            header: "Key",
            className: "min-w-32",
            cell: ({ name, ending }) => (
              <div className="max-w-64">
                <div className="font-medium">{name}</div>
                <div className="font-mono text-xs text-muted">
                  {KEY_PREFIX}…{ending}
                </div>
              </div>
            ),
          },
          { header: "Scopes", cell: (key) => <Scopes {...key} /> },
          { header: "Status", cell: (key) => <Status {...key} /> },
          {
            header: "Made by",
            cell: ({ owner, createdAt }) => (
              <>
                {owner.name}
                <div className="text-xs text-muted">
                  <Time at={createdAt} />
                </div>
              </>
            ),
          },
          {
            header: "Last used",
            className: "text-muted",
            cell: ({ usedAt }) => (usedAt ? <Time at={usedAt} /> : "Never"),
          },
          manages && {
            header: "",
            className: "!text-right",
            cell: ({ id, name, revokedAt }) => !revokedAt && <RevokeKeyDialog id={id} name={name} />,
          },
        ]}
      />
    </Section>
  );
}
