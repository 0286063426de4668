"use server";

import { z } from "zod";
import { formAction } from "@/app/_server/form-action";
import { formatDuration } from "@/lib/format";
import { changeRoles, disableUser, enableUser, roleChangeSchema } from "@/lib/server/accounts/change-user";
import { inviteUser } from "@/lib/server/accounts/invite-user";
import { issuePasswordLink } from "@/lib/server/accounts/issue-password-link";
import { LINK_LIFETIME_MS } from "@/lib/server/accounts/links";
import { newUserSchema } from "@/lib/server/accounts/schemas";

const personSchema = z.object({ id: z.uuid() });

function revealLink({ link, lifetimeMs }: { link: string; lifetimeMs: number }) {
  const notice = `Send them this link privately. It works once, for ${formatDuration(lifetimeMs)}, and is not shown again.`;
  return { notice, reveal: { label: "One-time link", value: link } };
}

export const invite = formAction("installation.manage", newUserSchema, async (actor, input) =>
  revealLink({ ...(await inviteUser(actor, input)), lifetimeMs: LINK_LIFETIME_MS.invitation }),
);

export const issueLink = formAction("installation.manage", personSchema, async (actor, input) =>
  revealLink(await issuePasswordLink(actor, input)),
);

export const saveRoles = formAction("installation.manage", roleChangeSchema, changeRoles);

export const disable = formAction("installation.manage", personSchema, disableUser);

export const enable = formAction("installation.manage", personSchema, enableUser);
