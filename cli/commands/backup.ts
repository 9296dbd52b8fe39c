import type { Command } from "commander";
import { formatBytes } from "@/lib/core/format";
import { configuredTarget } from "@/lib/db/target";
import { backUp } from "@/lib/maintenance/back-up";
import { type JsonOption, report } from "../output";

export function register(program: Command): void {
  program
    .command("backup")
    .description("copy the database to one file, also while the server runs")
    .argument("[file]", "where to write it (default: in the data folder)")
    .option("--json", "print JSON")
    .action(async (file: string | undefined, options: JsonOption) => {
      report(
        options,
        await backUp(configuredTarget(), file),
        ({ path, bytes }) => `Wrote ${path} (${formatBytes(bytes)}).`,
      );
    });
}
