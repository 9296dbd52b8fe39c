import type { Command } from "commander";
import { diagnose, type Diagnosis } from "@/lib/maintenance/doctor";
import { type JsonOption, report } from "../output";

const STATUS_WIDTH = 9;
const NAME_WIDTH = 14;

function describe({ checks }: Diagnosis): string {
  const indent = `\n${" ".repeat(STATUS_WIDTH + NAME_WIDTH)}`;
  return checks
    .map(
      ({ status, name, message }) =>
        status.padEnd(STATUS_WIDTH) + name.padEnd(NAME_WIDTH) + message.replaceAll("\n", indent),
    )
    .join("\n");
}

export function register(program: Command): void {
  program
    .command("doctor")
    .description("check the installation, the database and the logs")
    .option("--json", "print JSON")
    .action(async (options: JsonOption) => {
      const diagnosis = await diagnose();
      report(options, diagnosis, describe);
      if (!diagnosis.ok) process.exitCode = 1;
    });
}
