import { type Command, Option } from "commander";
import { SCOPES } from "@/lib/advice/types";
import type { Context } from "@/lib/auth/verb";
import { daySchema, timeZoneSchema } from "@/lib/core/days";
import { DebriefError } from "@/lib/core/errors";
import { SOURCE_IDS } from "@/lib/transcript/source-ids";
import { fitting } from "./arguments";

export const PROJECT_HELP = "an id, a name, or a folder such as .";

interface FilterOptions {
  project?: string;
  source?: string;
  model?: string;
  from?: string;
  to?: string;
  timezone?: string;
}

const timeZoneOption = (): Option =>
  new Option(
    "--timezone <zone>",
    "the time zone of days, such as Europe/Paris (default: this machine's)",
  ).argParser(fitting(timeZoneSchema));

/** The options with which usage and sessions are narrowed. */
export function withFilterOptions(command: Command): Command {
  return command
    .option("--project <project>", `only this project: ${PROJECT_HELP}`)
    .addOption(new Option("--source <source>", "only this agent").choices(SOURCE_IDS))
    .option("--model <model>", "only this model")
    .option("--from <day>", "the first day, as YYYY-MM-DD", fitting(daySchema))
    .option("--to <day>", "the last day, as YYYY-MM-DD", fitting(daySchema))
    .addOption(timeZoneOption());
}

/** The options that choose the window of a project's advice. */
export function withWindowOptions(command: Command, defaultDay: string): Command {
  return command
    .addOption(new Option("--scope <scope>", "the window").choices(SCOPES).default("all"))
    .option(
      "--date <day>",
      `a day in the daily or weekly window, as YYYY-MM-DD (default: ${defaultDay})`,
      fitting(daySchema),
    )
    .addOption(timeZoneOption());
}

export const isFiltered = ({ project, source, model, from, to }: FilterOptions): boolean =>
  [project, source, model, from, to].some((value) => value !== undefined);

export async function projectIdOf({ db }: Context, reference: string): Promise<string> {
  const { findProject } = await import("@/lib/projects/find-project");
  return (await findProject(db, reference)).id;
}

/** The options as a verb takes them. */
export async function inputOf<Options extends FilterOptions>(
  context: Context,
  options: Options,
): Promise<Options & { timeZone?: string }> {
  const { project, from, to, timezone } = options;
  if (from && to && from > to)
    throw new DebriefError("invalid", `--from ${from} is later than --to ${to}; swap them.`);
  const projectId = project === undefined ? undefined : await projectIdOf(context, project);
  return { ...options, project: projectId, timeZone: timezone };
}
