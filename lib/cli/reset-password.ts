import type { Command } from "commander";

export function addResetPasswordCommand(program: Command): void {
  program
    .command("reset-password")
    .description("print a one-time link that sets an account's password")
    .argument("<email>", "the account's address")
    .action(async (email: string) => {
      const { openInstallation } = await import("@/lib/server/open-installation");
      const { SYSTEM } = await import("@/lib/server/accounts/actor");
      const { issuePasswordLink } = await import("@/lib/server/accounts/issue-password-link");
      const { formatDuration } = await import("@/lib/format");
      const close = await openInstallation();
      const { link, lifetimeMs } = await issuePasswordLink(SYSTEM, { email: email.toLowerCase() }).finally(close);
      console.log(`Open this link within ${formatDuration(lifetimeMs)}, while Floorline is running:\n  ${link}`);
    });
}
