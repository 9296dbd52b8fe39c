// Several wrong guesses at one tool have one cause: the agent does not know how it is called.
import { groupBy } from "@/lib/platform/utils/collections";
import { addRule, type Pattern, type Wording } from "../detector";
import type { FindingDetail } from "../finding";
import type { Command } from "../shell/classify";
import { CHECKERS, isKnownProgram } from "../shell/programs";
import { commonest } from "../text/details";
import { code } from "../text/phrases";
import type { Cause } from "./causes";

const MAX_FAULTS = 5;
const SURPLUS = /unexpected argument ["'`]?\w/i;
const OF_ARGUMENTS = /option|flag|argument|switch|library targets/i;
const NO_LIBRARY = /no library targets found in package [`']([\w-]+)/;
/** One wrong form in this many sessions is worth a line, also where nothing is known to work. */
const MIN_REPEATS = 3;
const SUBCOMMANDS = /^(?: [a-z]{2,12}(?= |$)){0,2}/;
/** Well-known tools are called for unrelated jobs, and those errors have nothing in common. */
const isOneTool = (tool: string): boolean =>
  tool.includes(" ") || CHECKERS.has(tool) || (/^[a-z][\w-]*$/.test(tool) && !isKnownProgram(tool));

export function usageKey({ program, head, check }: Command, { name = "", line }: Cause): string {
  const tool = check === "test" && OF_ARGUMENTS.test(line) ? head : program;
  // Such an argument belongs to the task at hand, and is another each time.
  return `usage:${tool}:${SURPLUS.test(line) ? "extra-argument" : name.replace(/^-+/, "")}`;
}

/** The program with the words that follow it and look like subcommands. */
export function formOf({ program, args, head, check }: Command): string {
  return check ? head : program + (SUBCOMMANDS.exec(` ${args.join(" ")}`)?.[0] ?? "");
}

/** The groups that a key belongs to. Older keys named a test command by its program alone. */
export function usageGroups(key: string): string[] {
  const [, tool = "", name = ""] = /^usage:([^:]+):(.*)/.exec(key) ?? [];
  // A wrapper that refuses a program is another matter.
  if (!tool || tool === name) return [];
  return [`usage:${tool.split(" ")[0]}:${name}`, ...(isOneTool(tool) ? [`usage:${tool}`] : [])];
}

const isSurplus = ({ cause }: FindingDetail): boolean => SURPLUS.test(String(cause));

function faultOf(detail: FindingDetail): string {
  const [form = "", name = ""] = [detail.form, detail.name].map(String);
  if (isSurplus(detail))
    return form === "cargo test"
      ? "`cargo test` takes one test name, and several only after `--`"
      : `${code(form)} refuses extra arguments`;
  // Other packages of the workspace may well have one.
  const [, lacking] = NO_LIBRARY.exec(String(detail.cause)) ?? [];
  if (lacking) return `The package ${code(lacking)} has no library, so test it without \`--lib\``;
  if (name.startsWith("-")) return `Do not pass ${code(name)} to ${code(form)}`;
  return `There is no ${code(form.includes(name) ? form : `${form} ${name}`)}`;
}

/** The option, with its value, that the next try at the same subcommand had in place of the refused one. */
function cureOf({ form, name, command, workedInstead = "" }: FindingDetail): string {
  const [failed = [], worked = []] = [command, workedInstead].map((text) => String(text).split(" "));
  if (!String(name).startsWith("-") || !String(workedInstead).startsWith(`${form} `)) return "";
  const added = worked.filter((word) => /^--?[a-z][\w-]*$/i.test(word) && !failed.includes(word));
  const [option, another] = added;
  if (!option || another) return "";
  const next = worked[worked.indexOf(option) + 1] ?? "-";
  const count = (words: string[]): number => words.filter((word) => word === next).length;
  if (next.startsWith("-") || count(worked) <= count(failed)) return `; use ${code(option)}`;
  return /^[\w.,:/-]+$/.test(next) ? `; use ${code(`${option} ${next}`)}` : "";
}

/** Null where one wrong option or subcommand is all there is to tell. */
export function wordGuessedUsage(pattern: Pattern): Wording | null {
  const details = pattern.details.filter(({ form }) => form);
  const names = new Set(details.map((detail) => (isSurplus(detail) ? "" : detail.name)));
  const lacksLibrary = details.some(({ cause }) => NO_LIBRARY.test(String(cause)));
  if (names.size < 2 && !names.has("") && !lacksLibrary) return null;
  const byFault = [...groupBy(details, faultOf)].slice(0, MAX_FAULTS);
  const cureIn = (same: FindingDetail[]): string => commonest([{ cures: same.map(cureOf) }], "cures");
  const faults = byFault.map(([fault, same]) => fault + cureIn(same));
  const form = commonest(details, "form");
  const tool = details.every((detail) => detail.form === form) ? form : (form.split(" ")[0] ?? "");
  const isTest = details.every(({ exposure }) => exposure === "ran:test");
  const lookUp = isTest
    ? ""
    : ` Before you use an option of ${code(tool)} that you have not seen, read \`--help\`.`;
  const cause = commonest(details, "cause");
  // Slips that differ each time, with no form that works, would only make a list of bans.
  const teaches = isTest || byFault.some(([, same]) => same.length >= MIN_REPEATS || cureIn(same));
  return {
    title: `Tell the agent how to call ${code(tool, 50)}`,
    seen: `${code(tool)} refused how it was called, with errors such as ${code(cause, 120)}`,
    impact: isTest ? "No test runs until the agent has tried again." : "Each wrong guess costs a request.",
    ...addRule(pattern, `${faults.join(". ")}.${lookUp}`),
    weighs: isTest || (teaches && faults.length >= 3) ? "heavy" : undefined,
    certainty: teaches ? undefined : 0.45,
    detail: { kind: "guessed-usage", name: tool, cause },
  };
}
