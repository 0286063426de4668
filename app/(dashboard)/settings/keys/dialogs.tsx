import { Choices, FormDialog, TextField } from "@/app/_components";
import { KEY_SCOPES, PERMISSION_LABELS } from "@/lib/policy/roles";
import { createKey, revokeKey } from "./actions";

const SERVE = "quotes.serve" as const;
const SCOPE_CHOICES = [SERVE, ...KEY_SCOPES.filter((scope) => scope !== SERVE)].map((scope) => ({
  value: scope,
  label: PERMISSION_LABELS[scope],
  hint: scope,
}));

export function CreateKeyDialog() {
  return (
    <FormDialog
      trigger="Create key"
      triggerVariant="primary"
      title="Create an API key"
      action={createKey}
      submit="Create key"
      description="Checkout needs only the first scope. What the key requests counts as your request."
    >
      <TextField name="name" label="Name" placeholder="Checkout" autoComplete="off" required />
      <Choices name="scopes" label="Scopes" options={SCOPE_CHOICES} multiple defaultValue={[SERVE]} />
    </FormDialog>
  );
}

export function RevokeKeyDialog({ id, name }: { id: string; name: string }) {
  return (
    <FormDialog
      small
      trigger="Revoke"
      triggerVariant="ghost"
      title={`Revoke ${name}?`}
      action={revokeKey}
      hidden={{ id }}
      variant="danger"
      submit="Revoke key"
      description="Every request with this key is refused from now on. This cannot be undone."
    />
  );
}
