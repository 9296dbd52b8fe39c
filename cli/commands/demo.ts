import type { Command } from "commander";
import { plural } from "@/lib/core/format";
import { addDemo } from "@/lib/ingest/add-demo";
import { removeDemo } from "@/lib/ingest/remove-demo";
import { withContext } from "../context";
import { report } from "../output";

export function register(program: Command): void {
  const command = program
    .command("demo")
    .description("add or remove made-up sessions to look at")
    .option("--json", "print JSON");

  command
    .command("add", { isDefault: true })
    .description("import the demo, in place of an earlier one")
    .option("--json", "print JSON")
    .action(() =>
      withContext(async (context) =>
        report(
          command.opts(),
          await addDemo(context, {}),
          ({ sessions }) =>
            `Added ${plural(sessions.added, "demo session")}. Remove them with debrief demo remove.`,
        ),
      ),
    );

  command
    .command("remove")
    .description("remove the demo's projects and sessions")
    .option("--json", "print JSON")
    .action(() =>
      withContext(async (context) =>
        report(
          command.opts(),
          await removeDemo(context, {}),
          ({ removedSessions }) => `Removed ${plural(removedSessions, "demo session")}.`,
        ),
      ),
    );
}
