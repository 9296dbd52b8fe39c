import type { Check } from "@/lib/repository/rules/checks/schema";
import { hasCondition } from "./conditions";
import { type Moment, momentIn } from "./moments";
import { rephrase } from "./rephrase";
import { momentOfRun } from "./run-moments";
import {
  DEMAND,
  kindOf,
  namedChecks,
  PART,
  type RunBefore,
  type Steps,
  stepsInSentence,
  stepsUnder,
} from "./run-steps";
import type { Statement } from "./statements";
import { asPath, filesOfLanguage } from "./things";
import { splitProse, withoutSpans } from "./wording";

/** A longer list is a reference, not a checklist. */
const MAX_COMMANDS = 8;
const DESCRIPTION =
  /\b(?:hooks?|CI|husky|automatically)\b.{0,40}\b(?:runs?|will)\b|\b(?:runs|is run|are run|automatically (?:runs?|by)|run automatically)\b|\b(?:never|not|don't|no need)\b/i;
/** What stands under "Adding a dependency" is due only for that task. */
const ONE_TASK =
  /^(?:adding|creating|upgrading|bumping|removing|migrating|renaming) (?!(?:an? )?(?:commit|PR|pull request))/i;
function deriveFormatter(sentence: string): Check | undefined {
  const { tool, language = "" } =
    (
      /\b(?:use|run) `(?<tool>[\w -]+)` (?:for|on) (?:all|every) (?<language>\w+) (?:files?|code)\b/i.exec(
        sentence,
      ) ??
      /^(?:\w+: )?always format (?:all )?(?<language>\w+) (?:files|code) (?:with|using) `(?<tool>[\w -]+)`\.?$/i.exec(
        sentence,
      )
    )?.groups ?? {};
  const files = filesOfLanguage(language);
  if (!tool || !files || !/fmt|fumpt|format|black|imports|ruff|prettier/.test(tool)) return undefined;
  return { kind: "run-before", commands: [tool], before: "end", within: files };
}

/** "Pre-commit checks" are those of the tool, if the section shows it. A commit that keeps its hooks runs them. */
function withHookRunner(
  commands: string[],
  demand: string,
  { before }: Moment,
  { section }: Statement,
): Pick<RunBefore, "commands" | "hooked"> {
  const isDue =
    before === "commit" &&
    commands.length > 0 &&
    /\bpre-commit (?:checks|hooks)\b/i.test(demand) &&
    section.some(({ text }) => /`(?:pre-commit|prek) run\b/.test(text));
  return isDue ? { commands: [...commands, "pre-commit"], hooked: ["pre-commit"] } : { commands };
}

export interface DerivedRun {
  check: Check;
  /** The commands stand in the list or code block under the sentence. */
  usesUnder: boolean;
}

/** "Run these before that", with the commands in the sentence or under it, and the moment in it or in its heading. */
export function deriveRun(sentence: string, statement: Statement): DerivedRun | undefined {
  const formatter = deriveFormatter(sentence);
  if (formatter) return { check: formatter, usesUnder: false };
  const hooked = /\bpre-commit hook (?:that |which )?runs:$/i.test(sentence)
    ? stepsUnder(statement).commands
    : [];
  if (hooked.length > 0)
    return { check: { kind: "run-before", commands: hooked, before: "commit", hooked }, usesUnder: true };
  const { kind, says, heading, lead, under } = statement;
  const own = momentOfRun(sentence, statement);
  const inherits = kind === "paragraph" || (kind === "item" && lead === "");
  const above =
    !own &&
    inherits &&
    /^(?:[\w ]+: )?(?:always |you must |please )?(?:run|ensure|make sure|all (?:of )?(?:these|the following)|these (?:\w+ )?must)\b/i.test(
      sentence,
    )
      ? momentIn(heading, statement)
      : undefined;
  // A checklist for several folders has a rule for each.
  const entered = /`cd ([\w./-]+) &&/.exec(sentence)?.[1];
  const moment = own ?? above ?? (entered && kind !== "paragraph" ? momentIn(lead, statement) : undefined);
  if (!moment || moment.isUnclear) return undefined;
  const rest = own?.rest ?? sentence;
  const [demand = ""] = splitProse(rest, /\s[—–-]\s|;|\bto (?:catch|avoid|make sure|ensure)\b/g);
  const isForPart =
    /^(?:for|in|on)\b/i.test(rest) ||
    (!moment.within && [rest, lead, heading].some((text) => ONE_TASK.test(text))) ||
    (!moment.within && !entered && PART.test(/^[\w -]+:/.exec(rest)?.[0] ?? ""));
  const told = withoutSpans(demand).replace(/\([^)]*\)/g, "");
  if (hasCondition(rest) || /` that /.test(rest) || DESCRIPTION.test(told) || isForPart) return undefined;

  const introduces = under.length > 0 && rephrase(says).endsWith(sentence);
  const isDemand =
    DEMAND.test(withoutSpans(rest)) || kind === "code" || /^\W*`/.test(rest) || entered !== undefined;
  const inSentence = isDemand ? stepsInSentence(rest) : { commands: [] };
  const usesUnder = inSentence.commands.length === 0 && introduces && (isDemand || rest.length < 40);
  const listed: Steps & Pick<RunBefore, "within"> = usesUnder ? stepsUnder(statement) : inSentence;
  // Under "Run the tests:", several ways to run them are a choice.
  const named = namedChecks(rest);
  const isChoice =
    named.includes("any:test") && listed.commands.filter((one) => kindOf(one) === "test").length > 1;
  const steps =
    listed.commands.length > 0 && !isChoice ? listed : withHookRunner(named, rest, moment, statement);
  if (steps.commands.length === 0 || steps.commands.length > MAX_COMMANDS) return undefined;
  const { before, after } = moment;
  const within = moment.within ?? listed.within ?? (entered ? [asPath(entered)] : undefined);
  // A push is only ever due for its branch, whatever the example names.
  const commands = steps.commands
    .map((command) => (command.startsWith("git push") ? "git push" : command))
    .filter((command) => command !== "git push" || (before === "end" && after === "commit"));
  if (commands.length === 0) return undefined;
  return {
    check: { kind: "run-before", ...steps, commands, before, after, within },
    usesUnder: usesUnder && steps === listed,
  };
}
