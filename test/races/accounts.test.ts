import { expect, test } from "vitest";
import { changeRoles, disableUser } from "@/lib/server/accounts/change-user";
import { createFirstAdmin, firstAdminLink } from "@/lib/server/accounts/first-admin";
import { inviteUser } from "@/lib/server/accounts/invite-user";
import { setPasswordByLink } from "@/lib/server/accounts/set-password";
import { makeUser, tokenOf } from "../support/accounts";
import { useInstallation } from "../support/use-installation";

useInstallation();

const password = "seven copper kettles";

async function onlyWinner(attempts) {
  const winners = (await Promise.allSettled(attempts)).filter(({ status }) => status === "fulfilled");
  expect(winners).toHaveLength(1);
  return winners[0].value;
}

test("one wins each race: to set up, to use a link, and to remove the other admin", async () => {
  const links = [await firstAdminLink(), await firstAdminLink()];
  const first = await onlyWinner(
    links.map((link, n) =>
      createFirstAdmin({ token: tokenOf(link), name: "Admin", email: `admin${n}@example.com`, password }),
    ),
  );

  const { link } = await inviteUser(first, { name: "Approver", email: "approver@example.com", roles: ["approver"] });
  await onlyWinner([1, 2, 3].map(() => setPasswordByLink({ token: tokenOf(link), password })));

  const second = await makeUser(["admin"]);
  await onlyWinner([disableUser(first, second), changeRoles(second, { id: first.id, roles: ["auditor"] })]);
});
