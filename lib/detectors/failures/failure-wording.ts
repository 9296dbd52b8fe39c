import { addRule, type Pattern, type Wording } from "../detector";
import { instructionPlace } from "../session/instructions";
import { commonest, commonValues, facts, tally } from "../text/details";
import { baseName } from "../text/paths";
import { code, listed } from "../text/phrases";
import { fixOf } from "./failure-fixes";

/** What does the same as a GNU option, which the agent's own next try often does not. */
const BSD_EQUIVALENTS = new Map([
  ["cat -A", "cat -vet"],
  ["grep -P", "grep -E"],
]);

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
  const vague = /^(?:other|diagnostic)$/.test(commonest(details, "kind"));
  const remedy = (field: string, sure: boolean): string =>
    tally(details, field).find(([, count]) => sure || count >= 2)?.[0] ?? "";
  const known = BSD_EQUIVALENTS.get(commonest(details, "command"));
  const tried = remedy("workedInstead", !vague || commonest(details, "exposure") !== "ran:shell");
  const instead = known ?? tried;
  const after = instead ? "" : remedy("workedAfter", !vague);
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
  else if (kind === "inherited")
    impact =
      "It was failing before the agent changed anything, and each session has to establish that again.";
  else if (instead && solved.length === 0)
    impact = `This machine has the BSD version, where ${code(instead)} does that.`;
  else if (instead) impact = `${code(instead)} worked afterwards, but a new session does not know that.`;
  else if (after) impact = `It worked after ${code(after)}, but a new session does not know that.`;

  return {
    ...fix,
    ofMachine: /^(?:missing-program|shell|environment)$/.test(kind) || known !== undefined,
    ...(instruction &&
      instead && { action: `In ${instruction.place}, replace ${code(command)} with ${code(instead)}.` }),
    seen: `${listed(sameCommand ? [code(command)] : commands.slice(0, 2).map((text) => code(text, 60)))} failed with ${tally(details, "name").length > 1 ? "errors such as " : ""}${code(cause, 120)}`,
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
