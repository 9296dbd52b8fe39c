// Claude Code's refusal under a deny rule only repeats the command, so its words are no advice.
import { addRule, type Observation, type Pattern, type Wording } from "../detector";
import { cite } from "../session/evidence";
import { type Call, carriedOut } from "../session/view";
import type { Command } from "../shell/classify";
import { commonest, facts } from "../text/details";
import { masked } from "../text/mask";
import { code } from "../text/phrases";

export const DENY_RULE = "deny-rule";
const OPENING = "Permission to use Bash with command";
/** These give a program the project's own environment. Any other way to run it is a way round the rule. */
const IN_ENVIRONMENT = /^(?:(?:uv|poetry|pdm|hatch|pipenv|pixi) run|bundle exec) \S+/;
const OF_AN_ENVIRONMENT = /^(?:python|pip|ruby)/;

const startOf = ({ text }: Command): string => text.split(" ", 2).join(" ");

/** The refusal does not say which command of a line it is about. It is not one that the session could run. */
function refusedCommand({ main }: Call, calls: Call[]): Command | undefined {
  const ran = new Set(calls.filter(carriedOut).flatMap(({ commands }) => commands.map(startOf)));
  return main.find((command) => !ran.has(startOf(command))) ?? main[0];
}

export function deniedByRule(call: Call, calls: Call[], later: Call[]): Observation | undefined {
  const line = call.problem?.kind === "hook" ? call.problem.line : "";
  const refused = line.startsWith(OPENING) ? refusedCommand(call, calls) : undefined;
  if (!refused) return undefined;
  const { check, text, words } = refused;
  // A rule matches the words as typed, where `python -m pytest` is `python`.
  const head = words[1] === "-m" ? (words[0] ?? "") : refused.head;
  const needsEnvironment = (check || OF_AN_ENVIRONMENT.test(head)) && !IN_ENVIRONMENT.test(text);
  const workedInstead = later
    .filter(carriedOut)
    .flatMap(({ main }) => main.map((other) => IN_ENVIRONMENT.exec(other.text)?.[0]))
    .find((start) => start?.endsWith(` ${head}`));
  return {
    key: masked(`${OPENING} ${head} has been denied.`, null),
    evidence: cite(call, line),
    severity: "medium",
    detail: facts({
      kind: DENY_RULE,
      commands: [head],
      workedInstead: needsEnvironment ? workedInstead : undefined,
    }),
  };
}

export function wordDenyRule(pattern: Pattern): Wording {
  const command = code(commonest(pattern.details, "commands"));
  const instead = commonest(pattern.details, "workedInstead");
  const seen = `a permission rule refused a command with ${command}`;
  const detail = facts({ kind: DENY_RULE, commands: [commonest(pattern.details, "commands")] });
  if (!instead)
    return {
      title: `Tell the agent what to do in place of ${command}, which a rule refuses`,
      seen,
      impact: "The refusal gives no reason, and each one costs a request.",
      action: `Say in ${pattern.instructionFile} which uses of ${command} are refused and what to do then, or narrow the deny rule. \`/permissions\` shows it.`,
      detail,
    };
  return {
    title: `Run ${code(instead)}, since a rule refuses ${command}`,
    seen,
    impact: `The agent went on with ${code(instead)}, and each refusal costs a request.`,
    ...addRule(pattern, `Run ${code(instead)}, not a bare ${command}, which a permission rule may refuse.`),
    detail,
  };
}
