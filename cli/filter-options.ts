import { type Command, Option } from "commander";
import { SOURCE_IDS } from "@/lib/transcript/source-ids";

/** The options with which `usage` and `sessions` are narrowed. */
export function withFilterOptions(command: Command): Command {
  return command
    .option("--project <id>", "only this project, by its id or name")
    .addOption(new Option("--source <source>", "only this agent").choices(SOURCE_IDS))
    .option("--model <model>", "only this model")
    .option("--from <day>", "the first day, as YYYY-MM-DD")
    .option("--to <day>", "the last day, as YYYY-MM-DD")
    .option("--timezone <zone>", "the time zone of days, such as Europe/Paris (default: this machine's)");
}
