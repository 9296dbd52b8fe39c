import { addRule, type Pattern, type Wording } from "../detector";
import { instructionPlace } from "../session/instructions";
import { commonest, commonValues, facts, tally } from "../text/details";
import { baseName } from "../text/paths";
import { code, listed } from "../text/phrases";

interface Failure {
  kind: string;
  name: string;
  cause: string;
  command: string;
  instead: string;
  after: string;
}

type Fix = Pick<Wording, "title" | "action" | "rule" | "manual" | "fixOwner" | "certainty">;

const TITLE_CODE = 36;
const short = (text: string): string => code(text, TITLE_CODE);

function fixByOtherCommand(pattern: Pattern, { kind, name, cause, command, instead }: Failure): Fix {
  const folder = /^cd (\S+) && /.exec(instead)?.[1];
  if (kind === "wrong-folder" && folder) {
    const tool = code(command.split(" ")[0] ?? "");
    const rule = `Run ${tool} commands from ${code(`${folder}/`)}, as in ${code(instead)}.`;
    return { title: `Run ${tool} from ${short(`${folder}/`)}`, ...addRule(pattern, rule) };
  }
  const wrapper = command.endsWith(` ${instead}`) ? command.slice(0, -instead.length - 1) : "";
  const [program = ""] = instead.split(" ");
  let rule = `Run ${code(instead, 160)}, not ${code(command)}${cause.length <= 90 ? `, which fails with ${code(cause)}` : ""}.`;
  if (wrapper && name === program)
    rule = `Run ${code(program)} commands without ${code(wrapper)}, as in ${code(instead)}: ${code(`${wrapper} ${program}`)} does not exist.`;
  else if (kind === "missing-program")
    rule = `${code(name)} is not available here. Run ${code(instead)}, not ${code(command)}.`;

  const fits = Math.max(command.length, instead.length) <= TITLE_CODE;
  const title = fits
    ? `Run ${code(instead)}, not ${code(command)}`
    : `Tell the agent what works in place of ${short(kind === "missing-program" ? name : command)}`;
  return { title, ...addRule(pattern, rule) };
}

function fixWithNoKnownWay(pattern: Pattern, { kind, name, cause, command }: Failure): Fix {
  const file = pattern.instructionFile;
  switch (kind) {
    case "missing-program":
      return {
        title: `Install ${short(name)}, or tell the agent that it is missing`,
        rule: `${code(name)} is not installed here; do not call it.`,
        action: `Add ${code(name)} to the project's set-up, or say in ${file} that it is not installed and what to use in its place.`,
      };
    case "missing-module":
      return {
        title: `Make ${short(name)} available to ${short(command)}`,
        action: `Declare ${code(name)} as a dependency, or say in ${file} which environment to run ${code(command)} in.`,
      };
    case "wrong-folder":
      return {
        title: `Say which folder to run ${short(command)} in`,
        action: `Write in ${file} the folder from which ${code(command)} must be run.`,
      };
    case "stray-tests":
      return {
        title: `Keep ${code(`${name}/`)} out of the test run`,
        action: `Exclude ${code(`${name}/`)} in the test runner's settings, so that the tests of copies and scratch files there no longer fail the run.`,
      };
    case "skill":
      return {
        title: `Install the skill ${short(command)}, or stop naming it`,
        action: `Make the skill ${code(command)} part of the project's set-up, or correct the instruction that sends the agent to it.`,
      };
    case "tool":
      return {
        title: `Tell the agent how ${code(command, 50)} fails`,
        action: `Repair the set-up of ${code(command)}, or say in ${file} how to call it or what to use in its place.`,
        certainty: 0.6,
      };
    case "usage":
      return {
        title: `Tell the agent that ${short(command)} does not work here`,
        ...addRule(pattern, `Do not run ${code(command)}: it fails here with ${code(cause)}.`),
      };
    case "timeout":
      return {
        title: `Give ${short(command)} more time`,
        ...addRule(
          pattern,
          `${code(command)} outlasts the default time limit: run it in the background or with a longer timeout.`,
        ),
      };
    default:
      return {
        title: `Stop ${short(command)} failing with ${code(name || cause, 45)}`,
        action: `Fix what makes ${code(command)} fail with ${code(cause)}, or write in ${file} what must be in place before it is run.`,
        certainty: kind === "environment" ? 0.7 : 0.55,
      };
  }
}

function fixOf(pattern: Pattern, failure: Failure): Fix {
  const { kind, command, instead, after, cause } = failure;
  if (kind === "formatting")
    return {
      title: `Format edits before ${short(command)} runs`,
      rule: instead ? `After editing, run ${code(instead)} before ${code(command)}.` : undefined,
      action: `Add a hook that runs ${instead ? code(instead) : "the formatter"} after each edit, so that ${code(command)} no longer fails on layout alone.`,
      certainty: 0.6,
    };
  if (instead) return fixByOtherCommand(pattern, failure);
  if (!after) return fixWithNoKnownWay(pattern, failure);
  return {
    title: `Run ${short(after)} before ${short(command)}`,
    ...addRule(
      pattern,
      `Run ${code(after)} before ${code(command)}, which otherwise fails with ${code(cause)}.`,
    ),
  };
}

function wordMissedTabs(pattern: Pattern): Wording {
  const files = commonValues(pattern.details, "files");
  return {
    title: "Tell the agent how to edit tab-indented files",
    seen: `edits to deeply tab-indented code in ${listed(files.map((file) => code(baseName(file))))} did not match the file`,
    impact:
      "The agent miscounts the tabs, and then spends requests on reading the lines again or on editing through the shell.",
    ...addRule(
      pattern,
      "Files here are indented with tabs. Anchor an edit on text within one line, without its leading whitespace.",
    ),
    certainty: 0.7,
    detail: { kind: "tabs", files },
  };
}

export function wordFailure(pattern: Pattern): Wording {
  const { details } = pattern;
  if (commonest(details, "kind") === "tabs") return wordMissedTabs(pattern);
  // After an error of no known kind, what ran next counts as the remedy only if it was the same twice.
  const needed =
    commonest(details, "kind") === "other" && commonest(details, "exposure") === "ran:shell" ? 2 : 1;
  const remedy = (field: string): string =>
    tally(details, field).find(([, count]) => count >= needed)?.[0] ?? "";
  const instead = remedy("workedInstead");
  const after = instead ? "" : remedy("workedAfter");
  // The command and its replacement must come from the same sessions.
  const solved = details.filter((detail) =>
    instead ? detail.workedInstead === instead : detail.workedAfter === after,
  );
  const basis = solved.length > 0 ? solved : details;
  const [kind = "", name = "", cause = "", command = ""] = ["kind", "name", "cause", "command"].map((field) =>
    commonest(basis, field),
  );

  const fix = fixOf(pattern, { kind, name, cause, command, instead, after });
  const commands = commonValues(details, "commands", 5);
  const sameCommand =
    details.filter((detail) => detail.command === command).length * 2 > details.length || commands.length < 2;
  const instruction = instructionPlace(details);
  let impact = "The agent pays for the failure and then has to find a way round it.";
  if (kind === "stray-tests")
    impact = "Those files are not the project's tests, and the agent has to work that out each time.";
  else if (instead) impact = `${code(instead)} worked afterwards, but a new session does not know that.`;
  else if (after) impact = `It worked after ${code(after)}, but a new session does not know that.`;

  return {
    ...fix,
    ...(instruction &&
      instead && { action: `In ${instruction.place}, replace ${code(command)} with ${code(instead)}.` }),
    seen: `${listed(sameCommand ? [code(command)] : commands.slice(0, 2).map((text) => code(text, 60)))} failed with ${code(cause, 120)}`,
    impact: instruction ? `${impact} The failing command comes from ${instruction.place}.` : impact,
    detail: facts({
      kind,
      name,
      cause,
      command,
      commands,
      workedInstead: instead,
      workedAfter: after,
      ...instruction?.detail,
    }),
  };
}
