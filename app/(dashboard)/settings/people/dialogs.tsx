import { Choices, FormDialog, TextField } from "@/app/_components";
import { ROLE_LABELS, ROLES, type Role } from "@/lib/policy/roles";
import type { Person } from "@/lib/server/accounts/queries";
import { disable, enable, invite, issueLink, saveRoles } from "./actions";

const ROLE_HINTS: Record<Role, string> = {
  admin: "Everything, including people, keys and policy. Never approves their own request.",
  manager: "Imports logs, issues certificates and requests launches.",
  approver: "Reviews other people's launches, and sets freezes.",
  auditor: "Reads and exports the audit trail. Changes no price.",
};

function RoleChoices({ held }: { held?: Role[] }) {
  const options = ROLES.map((role) => ({ value: role, label: ROLE_LABELS[role], hint: ROLE_HINTS[role] }));
  return <Choices name="roles" label="Roles" options={options} multiple defaultValue={held} />;
}

export function InviteDialog() {
  return (
    <FormDialog
      trigger="Invite someone"
      triggerVariant="primary"
      title="Invite someone"
      description="Floorline sends no mail. You get a one-time link to pass on."
      action={invite}
      submit="Create link"
    >
      <TextField name="name" label="Name" autoComplete="off" required />
      <TextField name="email" label="Email" type="email" autoComplete="off" required />
      <RoleChoices />
    </FormDialog>
  );
}

export function PersonDialogs({ person, isViewer }: { person: Person; isViewer: boolean }) {
  const common = { small: true, triggerVariant: "ghost", hidden: { id: person.id } } as const;
  const { name, status } = person;
  return (
    <div className="flex justify-end gap-1">
      {status === "disabled" ? (
        <FormDialog
          {...common}
          trigger="Enable"
          title={`Enable ${name}?`}
          description="They can sign in as before, and their API keys regain their scopes."
          action={enable}
          submit="Enable"
        />
      ) : (
        <>
          <FormDialog
            {...common}
            trigger="Roles"
            title={`Roles of ${name}`}
            description="They apply from the next thing this person does."
            action={saveRoles}
            submit="Save roles"
          >
            <RoleChoices held={person.roles} />
          </FormDialog>
          {!isViewer && (
            <FormDialog
              {...common}
              trigger={status === "invited" ? "New link" : "Reset password"}
              title={`A one-time link for ${name}`}
              description="Whoever opens it chooses the password, so the audit trail records that you issued it. Earlier links stop working."
              action={issueLink}
              submit="Create link"
            />
          )}
          <FormDialog
            {...common}
            trigger="Disable"
            title={`Disable ${name}?`}
            variant="danger"
            action={disable}
            submit="Disable"
            description="They are signed out at once. API keys that they made go on serving quotes and do nothing else, until you revoke them."
          />
        </>
      )}
    </div>
  );
}
