import fs from "node:fs";
import { type Command, Option } from "commander";
import { SCOPES } from "@/lib/advice/types";
import type { Context, InputOf } from "@/lib/auth/verb";
import { DebriefError, systemCodeOf } from "@/lib/core/errors";
import { exportAdvice } from "@/lib/sharing/export-advice";
import { ADVICE_FORMATS, contentOf, type ExportFile } from "@/lib/sharing/export-file";
import { exportSessions } from "@/lib/sharing/export-sessions";
import { exportUsage } from "@/lib/sharing/export-usage";
import { GROUPINGS } from "@/lib/usage/get-usage";
import { withContext } from "../context";
import { withFilterOptions } from "../filter-options";
import { warn } from "../output";

type Options<Verb> = InputOf<Verb> & { output?: string; timezone?: string };

const outputOption = (): Option =>
  new Option("-o, --output <file>", "write this file instead of standard output");

async function deliver(
  output: string | undefined,
  make: (context: Context) => Promise<ExportFile>,
): Promise<void> {
  const file = await withContext(make);
  if (output === undefined || output === "-") return void process.stdout.write(file.text);
  try {
    fs.writeFileSync(output, contentOf(file));
  } catch (error) {
    throw new DebriefError(
      "failed",
      `${output} cannot be written (${systemCodeOf(error)}); name a file in a folder that exists and that you may write to.`,
    );
  }
  warn(`Wrote ${output}.`);
}

export function register(program: Command): void {
  const command = program
    .command("export")
    .description("export advice, sessions or usage, with secrets masked");

  command
    .command("advice")
    .description("a project's advice as Markdown or one HTML file")
    .argument("<project>", "the project's id or name")
    .addOption(
      new Option("--format <format>", "by default markdown, or html for an output named *.html").choices(
        ADVICE_FORMATS,
      ),
    )
    .addOption(new Option("--scope <scope>", "the window").choices(SCOPES).default("all"))
    .option("--date <YYYY-MM-DD>", "a day in the window; by default that of the latest session")
    .option("--timezone <zone>", "where days begin; by default this machine's zone")
    .addOption(outputOption())
    .action((project: string, options: Options<typeof exportAdvice>) => {
      const format = options.format ?? (/\.html?$/i.test(options.output ?? "") ? "html" : "markdown");
      return deliver(options.output, (context) =>
        exportAdvice(context, { ...options, project, format, timeZone: options.timezone }),
      );
    });

  withFilterOptions(command.command("sessions").description("sessions as CSV"))
    .option("--search <text>", 'words or "phrases" in prompts, replies, commands and errors')
    .option("--failed", "only sessions with a failed tool call")
    .addOption(outputOption())
    .action((options: Options<typeof exportSessions>) =>
      deliver(options.output, (context) =>
        exportSessions(context, { ...options, timeZone: options.timezone }),
      ),
    );

  withFilterOptions(command.command("usage").description("tokens and cost as CSV"))
    .addOption(new Option("--by <group>", "what each row stands for").choices(GROUPINGS).default("day"))
    .addOption(outputOption())
    .action((options: Options<typeof exportUsage>) =>
      deliver(options.output, (context) => exportUsage(context, { ...options, timeZone: options.timezone })),
    );
}
