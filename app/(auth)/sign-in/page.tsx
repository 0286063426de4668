import { redirect } from "next/navigation";
import { Callout, Section } from "@/app/_components";
import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { currentSession } from "@/app/_server/require-actor";
import { hasAccounts } from "@/lib/server/accounts/queries";
import { config } from "@/lib/server/config";
import { localPath } from "./local-path";
import { signInError } from "./sign-in-errors";
import { SignInForm, SingleSignOn } from "./sign-in-form";

export const metadata = { title: "Sign in" };

export default async function SignInPage({ searchParams }: { searchParams: SearchParams }) {
  const query = await readFilters(searchParams);
  const next = localPath(query.next);
  if (await currentSession()) redirect(next);
  const { oidc } = config();
  return (
    <>
      <Section>
        <h1 className="text-lg font-semibold">Sign in</h1>
        {!(await hasAccounts()) && (
          <Callout title="There are no accounts yet">
            Open the one-time link that Floorline printed in its terminal to create the first admin.
          </Callout>
        )}
        {query.error && <Callout tone="bad">{signInError(query.error)}</Callout>}
        <SignInForm next={next} />
        {oidc && <SingleSignOn name={oidc.name} next={next} />}
      </Section>
      <p className="text-center text-muted">Forgot your password? An admin can give you a reset link.</p>
    </>
  );
}
