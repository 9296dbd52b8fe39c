// Advice on failed calls other than commands, and on paths that git refuses.
import { addRule, type Pattern, type Wording } from "../detector";
import { commonest, commonValues } from "../text/details";
import { baseName, shortNames } from "../text/paths";
import { code, listed } from "../text/phrases";

const REFUSED_VALUE = /['"`]([\w.:/-]{3,})['"`].{0,20}\bis (?:not|no longer) (?:supported|available|allowed)/;
const NEEDS_TABS = /\.(?:go|mk)$|Makefile$/;
export const USE_SPACES =
  "If the team can do without tabs, have the formatter indent with spaces, and reformat in a commit of its own.";
const WRONG_ARGUMENT = /^(\w+): .*?Expected (.+?), received ([^…]+)$/;

/** Nothing shows that a line makes a model count tabs better, so none is drafted. */
export function wordMissedTabs({ details, instructionFile }: Pattern): Wording {
  const files = commonValues(details, "files");
  const needsTabs = files.some((file) => NEEDS_TABS.test(file));
  const named = listed(shortNames(files).map((file) => code(file)));
  return {
    title: "Stop edits missing in tab-indented files",
    seen: `edits to tab-indented code in files such as ${named} did not match the file`,
    impact: "The agent then spends requests on reading the lines again or on editing through the shell.",
    action: `Try a line in ${instructionFile}: the files are indented with tabs, so an edit should match a short text that starts after the indentation.${needsTabs ? "" : ` ${USE_SPACES}`}`,
    doubt: "unproven",
    certainty: needsTabs ? 0.6 : 0.7,
    ease: 0.4,
    weighs: "light",
    detail: { kind: "tabs", files },
  };
}

export function wordIgnored(pattern: Pattern): Wording {
  const name = commonest(pattern.details, "name");
  const rule = `Git ignores ${code(name, 200)}: leave it out of \`git add\`, and do not force it in.`;
  return {
    title: `Tell the agent that git ignores ${code(name, 50)}`,
    seen: `\`git add\` failed, because the agent named ${code(name)}, which git ignores`,
    impact:
      "What the agent meant to keep there is not staged, and a commit that is chained to the command does not run.",
    rule,
    action: `If it belongs in the repository, take it out of \`.gitignore\`. Otherwise add to ${pattern.instructionFile}: “${rule}”`,
    certainty: 0.8,
    weighs: "heavy",
    detail: { kind: "ignored", name, blocksCommit: true },
  };
}

/** Null unless a tool has named a value that it cannot work with, such as a model. */
export function wordRefusedValue(pattern: Pattern): Wording | null {
  const [command = "", cause = ""] = ["command", "cause"].map((field) => commonest(pattern.details, field));
  const value = REFUSED_VALUE.exec(cause)?.[1];
  if (!value) return null;
  return {
    title: `Stop the agent passing ${code(value, 40)} to ${code(command, 50)}`,
    seen: `${code(command)} failed with ${code(cause, 160)}`,
    impact: "The call does none of its work.",
    ...addRule(pattern, `Do not pass ${code(value)} to ${code(command)}, which does not support it here.`),
    // The next call leaves it out.
    weighs: "light",
    detail: { kind: "tool", command, cause },
  };
}

export function wordTooLarge(pattern: Pattern): Wording {
  const file = commonest(pattern.details, "files");
  return {
    title: `Split ${code(baseName(file), 50)}, which is too large for the agent to read`,
    seen: `reading ${code(file)} failed, because it is over the client's size limit`,
    impact: "The read has to be made again, for a part of the file.",
    // A line of warning would cost every request more than the failed reads do.
    action: `Split ${code(file, 200)} by its jobs, so that the agent can read each part whole.`,
    detail: { kind: "too-large", files: [file] },
  };
}

/** Null unless a tool has said what it expected of each parameter that it refused. */
export function wordWrongArguments(pattern: Pattern): Wording | null {
  const { details } = pattern;
  const faults = commonValues(details, "cause").map((cause) => WRONG_ARGUMENT.exec(cause)?.slice(1) ?? []);
  if (faults.some((fault) => fault.length === 0)) return null;
  const byName = new Map(faults.toReversed().map(([name = "", ...values]) => [name, values]));
  const sentences = [...byName]
    .toReversed()
    .map(
      ([name, [expected = "", received = ""]]) =>
        `${code(name)} takes ${code(expected, 160)}, not ${code(received)}`,
    );
  const command = commonest(details, "command");
  const server = /^mcp__(.+?)__/.exec(command)?.[1];
  const tools = server ? `the ${code(server)} tools` : code(command);
  const cause = commonest(details, "cause");
  return {
    title: `Tell the agent what ${listed([...byName.keys()].toReversed().map((name) => code(name)))} must be in ${tools}`,
    seen: `${tools} refused a parameter, as in ${code(cause, 120)}`,
    impact: "The call has to be made again.",
    ...addRule(pattern, `In ${tools}, ${sentences.join("; ")}.`),
    // The error says what is right, so the next call works.
    weighs: "light",
    detail: { kind: "tool", command, cause },
  };
}

/** Null unless the agent itself thought of the skill in most sessions. */
export function wordGuessedSkill({ details }: Pattern): Wording | null {
  if (details.filter(({ guessed }) => guessed).length * 2 <= details.length) return null;
  const name = commonest(details, "command");
  return {
    title: `Add a skill ${code(name, 36)}, if that step has rules of its own`,
    seen: `the agent took the word ${code(name)} in a request for the name of a skill, and there is none`,
    impact: "That is the client's own habit, and it costs one call.",
    action: `If the project has its own steps for that, put them in a skill ${code(name)}, which the agent will then find. Otherwise leave it.`,
    certainty: 0.45,
    weighs: "light",
    detail: { kind: "guessed-skill", name },
  };
}
