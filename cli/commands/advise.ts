import { type Command, Option } from "commander";
import { adviseProject } from "@/lib/advice/advise-project";
import { adviseSession } from "@/lib/advice/advise-session";
import { SCOPES, type Scope } from "@/lib/advice/types";
import { describeAdvice } from "../advice-text";
import { withContext } from "../context";
import { type JsonOption, report } from "../output";

interface ProjectOptions extends JsonOption {
  scope: Scope;
  date?: string;
  timezone?: string;
}

export function register(program: Command): void {
  const advise = program.command("advise").description("give advice on a session or a project");

  advise
    .command("session")
    .description("what to change, from one session")
    .argument("<id>", "the session's id, or the client's own id for it")
    .option("--no-model", "use the detectors alone")
    .option("--json", "print JSON")
    .action(async (id: string, options: JsonOption) => {
      const { advice } = await withContext((context) => adviseSession(context, { id }));
      report(options, advice, describeAdvice);
    });

  advise
    .command("project")
    .description("what recurs across a project's sessions")
    .argument("<id>", "the project's id or name")
    .addOption(new Option("--scope <scope>", "the window").choices(SCOPES).default("all"))
    .option("--date <YYYY-MM-DD>", "a day in the window; by default today")
    .option("--timezone <zone>", "where days begin; by default this machine's zone")
    .option("--no-model", "use the detectors alone")
    .option("--json", "print JSON")
    .action(async (id: string, options: ProjectOptions) => {
      const { scope, date, timezone: timeZone } = options;
      const { advice } = await withContext((context) =>
        adviseProject(context, { id, scope, date, timeZone }),
      );
      report(options, advice, describeAdvice);
    });
}
