import { Badge, Callout, Section, Table, Time } from "@/app/_components";
import { requireActor } from "@/app/_server/require-actor";
import { can } from "@/lib/server/accounts/actor";
import { actorNames, listPeople } from "@/lib/server/accounts/queries";
import { InviteDialog, PersonDialogs } from "./dialogs";
import { PermissionTable } from "./permission-table";
import { linkHolders, RoleTags, signInMethods } from "./person";

export const metadata = { title: "People" };

type Row = Awaited<ReturnType<typeof listPeople>>[number];

function Status({ status, linkExpiresAt }: Row) {
  if (status === "disabled") return <Badge>Disabled</Badge>;
  if (status === "invited")
    return linkExpiresAt ? <Badge tone="info">Invited</Badge> : <Badge tone="warn">Needs a new link</Badge>;
  return linkExpiresAt ? <Badge tone="warn">Reset link open</Badge> : <Badge tone="good">Active</Badge>;
}

export default async function PeoplePage() {
  const actor = await requireActor("audit.read");
  const people = await listPeople(actor);
  const names = await actorNames(people.flatMap(({ vouchedBy }) => vouchedBy));
  const manages = can(actor, "installation.manage");
  return (
    <>
      {people.length === 1 && (
        <Callout title="A launch needs a second person">
          Nobody approves their own request, admins included. Invite an approver before your first launch.
        </Callout>
      )}
      <Section
        title="People"
        description="Each change here is an event in the audit trail."
        actions={manages && <InviteDialog />}
        flush
      >
        <Table
          label="People"
          rows={people}
          rowKey={({ id }) => id}
          columns={[
            {
              header: "Person",
              cell: ({ name, email }) => (
                <div className="max-w-64">
                  <div className="font-medium">{name}</div>
                  <div className="text-xs text-muted">{email}</div>
                </div>
              ),
            },
            { header: "Roles", cell: ({ roles }) => <RoleTags roles={roles} /> },
            { header: "Status", cell: (person) => <Status {...person} /> },
            {
              header: "Sign-in",
              className: "min-w-36",
              cell: (person) => (
                <>
                  {signInMethods(person)}
                  <div className="text-xs text-muted">{linkHolders(person, names)}</div>
                </>
              ),
            },
            {
              header: "Last signed in",
              className: "text-muted",
              cell: ({ signedInAt }) => (signedInAt ? <Time at={signedInAt} /> : "Never"),
            },
            manages && {
              header: "",
              cell: (person) => <PersonDialogs person={person} isViewer={person.id === actor.id} />,
            },
          ]}
        />
      </Section>
      <PermissionTable />
    </>
  );
}
