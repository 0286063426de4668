import { ActionForm, Columns, Facts, Section, TextField } from "@/app/_components";
import { NewPasswordField } from "@/app/_components/new-password-field";
import { requireActor } from "@/app/_server/require-actor";
import { viewerTimeZone } from "@/app/_server/viewer";
import { MIN_PASSWORD_LENGTH } from "@/lib/server/accounts/passwords";
import { actorNames, readAccount } from "@/lib/server/accounts/queries";
import { saveName, savePassword } from "./actions";
import { linkHolders, RoleTags, signInMethods } from "./people/person";

export const metadata = { title: "Account" };

export default async function AccountPage() {
  const account = await readAccount(await requireActor());
  const names = await actorNames(account.vouchedBy);
  return (
    <Columns>
      <Section
        title="Your account"
        description="The audit trail records what you do under your id, and screens show your name."
      >
        <Facts
          items={[
            { label: "Email", value: account.email },
            { label: "Roles", value: <RoleTags roles={account.roles} /> },
            { label: "Sign-in", value: signInMethods(account), hint: linkHolders(account, names) },
            { label: "Time zone", value: await viewerTimeZone(), hint: "Taken from this browser" },
          ]}
        />
        <ActionForm action={saveName} submit="Save name" variant="secondary" className="border-t pt-4">
          <TextField name="name" label="Name" defaultValue={account.name} autoComplete="name" required />
        </ActionForm>
      </Section>
      {account.hasPassword && (
        <Section title="Password" description="Changing it signs you out of every other browser.">
          <ActionForm action={savePassword} submit="Change password" reset>
            <input hidden readOnly autoComplete="username" value={account.email} />
            <TextField
              name="current"
              label="Current password"
              type="password"
              autoComplete="current-password"
              required
            />
            <NewPasswordField minLength={MIN_PASSWORD_LENGTH} />
          </ActionForm>
        </Section>
      )}
    </Columns>
  );
}
