import type { Command } from "commander";
import { configuredTarget } from "@/lib/db/target";
import { restore } from "@/lib/maintenance/restore";
import { type JsonOption, report } from "../output";

export function register(program: Command): void {
  program
    .command("restore")
    .description("replace the database with a backup, keeping a copy of the present one")
    .argument("<file>", "a file made by debrief backup")
    .option("--json", "print JSON")
    .action(async (file: string, options: JsonOption) => {
      report(options, await restore(configuredTarget(), file), ({ restored, previous }) =>
        previous ? `Restored ${restored}. What it replaced is in ${previous}.` : `Restored ${restored}.`,
      );
    });
}
