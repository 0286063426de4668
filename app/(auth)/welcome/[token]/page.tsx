import { ButtonLink, Section, TextField } from "@/app/_components";
import { NewPasswordField } from "@/app/_components/new-password-field";
import { MIN_PASSWORD_LENGTH } from "@/lib/server/accounts/passwords";
import { describeLink } from "@/lib/server/accounts/queries";
import { config } from "@/lib/server/config";
import { SingleSignOn } from "../../sign-in/sign-in-form";
import { choosePassword, setUp } from "./actions";
import { WelcomeForm } from "./welcome-form";

export const metadata = { title: "Welcome" };

const WORDS = {
  "first-admin": {
    title: "Create the first admin",
    text: "You will invite everyone else from Settings.",
    submit: "Create admin",
  },
  invitation: { title: "Join Floorline", text: "You have been invited. Choose a password to finish.", submit: "Join" },
  reset: { title: "Choose a new password", text: "This signs you out of every other browser.", submit: "Set password" },
  dead: {
    title: "This link no longer works",
    text: "It has been used or replaced, or it has expired. Ask an admin for a new one. If there is no admin yet, restart Floorline to print another.",
  },
};

export default async function WelcomePage({ params }: { params: Promise<{ token: string }> }) {
  const { token } = await params;
  const link = await describeLink(token);
  const { title, text } = WORDS[link?.purpose ?? "dead"];
  const { oidc } = config();
  return (
    <Section>
      <div>
        <h1 className="text-lg font-semibold">{title}</h1>
        <p className="mt-1 text-muted">{text}</p>
      </div>
      {link ? (
        <WelcomeForm action={link.email ? choosePassword : setUp} token={token} submit={WORDS[link.purpose].submit}>
          {!link.email && <TextField name="name" label="Name" autoComplete="name" required autoFocus />}
          <TextField
            name="email"
            label="Email"
            type="email"
            autoComplete="username"
            defaultValue={link.email}
            readOnly={Boolean(link.email)}
            required
          />
          <NewPasswordField minLength={MIN_PASSWORD_LENGTH} />
        </WelcomeForm>
      ) : (
        <ButtonLink href="/sign-in">Go to sign-in</ButtonLink>
      )}
      {oidc && link?.purpose === "invitation" && <SingleSignOn name={oidc.name} next="/" />}
    </Section>
  );
}
