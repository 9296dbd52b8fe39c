import fs from "node:fs";
import { type Command, Option } from "commander";
import type { Context, InputOf } from "@/lib/auth/verb";
import { DebriefError, systemCodeOf } from "@/lib/core/errors";
import { exportAdvice } from "@/lib/sharing/export-advice";
import { ADVICE_FORMATS, contentOf, type ExportFile } from "@/lib/sharing/export-file";
import { exportSessions } from "@/lib/sharing/export-sessions";
import { exportUsage } from "@/lib/sharing/export-usage";
import { GROUPINGS } from "@/lib/usage/get-usage";
import { withContext } from "../context";
import { inputOf, PROJECT_HELP, withFilterOptions, withWindowOptions } from "../filter-options";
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

  withWindowOptions(command.command("advice"), "that of the latest session")
    .description("a project's advice as Markdown or one HTML file")
    .argument("<project>", PROJECT_HELP)
    .addOption(
      new Option(
        "--format <format>",
        "the format (default: html for an output named *.html, else markdown)",
      ).choices(ADVICE_FORMATS),
    )
    .addOption(outputOption())
    .action((project: string, options: Options<typeof exportAdvice>) => {
      const format = options.format ?? (/\.html?$/i.test(options.output ?? "") ? "html" : "markdown");
      return deliver(options.output, async (context) =>
        exportAdvice(context, await inputOf(context, { ...options, project, format })),
      );
    });

  withFilterOptions(command.command("sessions").description("sessions as CSV"))
    .option("--search <text>", 'words or "phrases" in prompts, replies, commands and errors')
    .option("--failed", "only sessions with a failed tool call")
    .addOption(outputOption())
    .action((options: Options<typeof exportSessions>) =>
      deliver(options.output, async (context) => exportSessions(context, await inputOf(context, options))),
    );

  withFilterOptions(command.command("usage").description("tokens and cost as CSV"))
    .addOption(new Option("--by <group>", "what each row stands for").choices(GROUPINGS).default("day"))
    .addOption(outputOption())
    .action((options: Options<typeof exportUsage>) =>
      deliver(options.output, async (context) => exportUsage(context, await inputOf(context, options))),
    );
}
