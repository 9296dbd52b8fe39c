// Advice on a failing command, from what worked in its place or before it.
import { addOwnRule, type Pattern, type Wording } from "../detector";
import { instructionPlace } from "../session/instructions";
import { commonValues, commonest, facts, shareWith, tally } from "../text/details";
import { OWN_PLACE } from "../text/paths";
import { code, listed } from "../text/phrases";
import { fixOf } from "./failure-fixes";
import { wordSameError } from "./same-error";
import { swapsOption } from "./same-task";

/** What does the same as a GNU option, which the agent's own next try often does not. */
const BSD_EQUIVALENTS = new Map([
  ["cat -A", "cat -vet"],
  ["grep -P", "grep -E"],
]);
/** The agent's own next try only names the files. */
const EQUIVALENTS = new Map([["gh pr diff --stat", "gh pr view NUMBER --json files"]]);

/** Without the right way to run it, a project's check cannot be run at all. */
const BLOCKS_A_CHECK = /^(?:environment|wrong-folder|missing-module|missing-program|set-up|generator)$/;
const A_TEST_NAME = /^ \w+(?:_|::)[\w:]+$/;
/** A secret that was set for the failing command is not why it failed, and a fix may hold no masked value. */
const SECRET_VARIABLES = /^(?:\w+=\[masked secret\] )+/;

export function wordFailedCommand(pattern: Pattern): Wording {
  const { details } = pattern;
  const usualKind = commonest(details, "kind");
  // After an error of no known kind, what ran next counts as the remedy only if it was the same twice.
  const vague = /^(?:other|diagnostic)$/.test(usualKind);
  // Running only some of the tests gets past a failure, and cures nothing.
  const isNarrower = (text: string): boolean =>
    details.some(
      ({ command }) =>
        text.startsWith(`${command} `) &&
        (vague ? /^ [^-]/ : A_TEST_NAME).test(text.slice(String(command).length)),
    );
  // What one session of several did, in words that belong to its task, is no recipe for the others.
  const isOneOff = (text: string): boolean => details.length > 1 && (text.length > 80 || /["']/.test(text));
  // Only where a command adds to the failed one is it sure to do the same job. Another takes two sessions of three.
  const isOtherJob = (text: string): boolean =>
    details.length > 2 &&
    details.some(
      ({ command, workedInstead }) =>
        workedInstead === text &&
        !String(command)
          .split(" ")
          .every((word) => text.split(" ").includes(word)),
    );
  const remedy = (field: string, sure: boolean): string =>
    tally(details, field).find(
      ([text, count]) =>
        (count >= 2 || (sure && !isOneOff(text) && !isOtherJob(text))) &&
        !OWN_PLACE.test(text) &&
        !isNarrower(text),
    )?.[0] ?? "";
  const isBsd = /(?:illegal|invalid) option/.test(commonest(details, "cause"));
  const usual = commonest(details, "command");
  const bsd = isBsd ? BSD_EQUIVALENTS.get(usual) : undefined;
  const known = bsd ?? EQUIVALENTS.get(usual);
  const tried = remedy("workedInstead", !vague || commonest(details, "exposure") !== "ran:shell");
  const isSwap = usualKind === "usage" && swapsOption(usual, tried, commonest(details, "name"));
  const instead = known ?? (isSwap ? "" : tried);
  const after = instead ? "" : remedy("workedAfter", !vague);
  // What replaced one command does not fit an error that is about another name each time.
  const fits = after || (instead && tally(details, "cause").length === 1);
  const sameError = fits ? null : wordSameError(pattern);
  if (sameError) return sameError;
  // The command and its replacement must come from the same sessions.
  const solved = details.filter((detail) =>
    instead ? detail.workedInstead === instead : detail.workedAfter === after,
  );
  const basis = solved.length > 0 ? solved : details;
  const [kind = "", name = "", cause = ""] = ["kind", "name", "cause"].map((field) =>
    commonest(basis, field),
  );
  const typed = commonest(basis, "command");
  const command = typed.replace(SECRET_VARIABLES, "");

  const fix = fixOf(pattern, { kind, name, cause, command, instead, after });
  const commands = commonValues(details, "commands", 5);
  const isUsual = details.filter((detail) => detail.command === typed).length * 2 > details.length;
  // The tools of one server fail alike, and each of them is named.
  const sameCommand = commands.length < 2 || (isUsual && kind !== "tool");
  const instruction = instructionPlace(details);
  const named = listed(sameCommand ? [code(command)] : commands.slice(0, 2).map((text) => code(text, 60)));
  const some = !sameCommand && commands.length > 2 ? "commands such as " : "";
  const who = kind === "shell" ? "shell commands" : some + named;
  const how = `failed with ${["name", "cause"].some((field) => tally(details, field).length > 1) ? "errors such as " : ""}${code(cause, 120)}`;
  let impact = "Each such call costs a request.";
  if (kind === "stray-tests")
    impact = "Those files are not the project's tests, and they fail the whole run.";
  else if (kind === "inherited") impact = "The agent found, or said, that its own change was not the cause.";
  else if (bsd && solved.length === 0)
    impact = `This machine has the BSD version, where ${code(instead)} does that.`;
  else if (known && solved.length === 0) impact = `${code(instead)} does that job.`;
  else if (isSwap && !known) impact = `The agent went on with ${code(tried)}, which may not do the same job.`;
  else if (instead && tally(details, "workedInstead").length > 1)
    impact = `The agent got past it with commands such as ${code(instead)}.`;
  else if (instead) impact = `${code(instead)} worked afterwards.`;
  else if (after) impact = `It worked after ${code(after)}.`;

  if (kind === "stale-build")
    impact +=
      " A rebuild after each pull, or importing the source in development, would end it with no rule.";

  const bySkills = details.filter(({ skill }) => skill);
  const skills = bySkills.length * 2 >= details.length ? commonValues(bySkills, "skill") : [];
  const namedSkills = `the skill${skills.length > 1 ? "s" : ""} ${listed(skills.map((skill) => code(skill)))}`;
  if (skills.length > 0)
    impact += ` ${bySkills.length < details.length ? "Often it" : "It"} was called for a script of ${namedSkills}.`;

  const blocksCheck =
    BLOCKS_A_CHECK.test(kind) &&
    solved.some(({ exposure }) => exposure !== "ran:shell") &&
    !!(instead || after);
  const isOwn = kind === "missing-program" && shareWith(details, "ownScript") >= 0.5;
  const own = isOwn && fix.rule && !blocksCheck ? addOwnRule(pattern.source, fix.rule) : undefined;
  return {
    ...fix,
    ...(blocksCheck && { weighs: "heavy", ease: 1 }),
    // No command that imports the build works until it is made again.
    ...(kind === "stale-build" && { weighs: "heavy" }),
    // One run of the formatter mends it, as does one other option.
    ...((kind === "formatting" || bsd) && { weighs: "light" }),
    // A formatter mends only some of what a linter finds, so this one must have sufficed in most sessions.
    ...(kind === "formatting" && instead && solved.length * 2 <= details.length && { doubt: "unproven" }),
    ...own,
    ...(skills.length > 0 && {
      action: `${(own ?? fix).action} Or put a ${code(name)} on the PATH, so that ${namedSkills} can run as written.`,
    }),
    ofMachine: /^(?:missing-program|shell|environment)$/.test(kind) || bsd !== undefined,
    ...(instruction &&
      instead && { action: `In ${instruction.place}, replace ${code(command)} with ${code(instead)}.` }),
    seen: `${who} ${kind === "stray-tests" ? `failed on tests that it found under ${code(`${name}/`)}` : how}`,
    impact: instruction ? `${impact} The failing command comes from ${instruction.place}.` : impact,
    detail: facts({
      kind,
      name,
      cause,
      command,
      commands,
      workedInstead: instead,
      workedAfter: after,
      blocksCheck: blocksCheck || undefined,
      ...instruction?.detail,
    }),
  };
}
