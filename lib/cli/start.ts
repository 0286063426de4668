import type { Command } from "commander";

export function addStartCommand(program: Command): void {
  program
    .command("start")
    .description("run the dashboard and the API")
    .option("--dev", "compile pages as they change", false)
    .action(async (options: { dev: boolean }) => {
      const { serveUntilSignalled } = await import("./serve-until-signalled");
      const { firstAdminLink } = await import("@/lib/server/accounts/first-admin");
      await serveUntilSignalled(options, {
        async announce(url) {
          const link = await firstAdminLink();
          if (link) console.log(`Create the first admin with this one-time link:\n  ${link}`);
          console.log(`Floorline is running at ${url}`);
        },
      });
    });
}
