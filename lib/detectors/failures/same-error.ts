// One program gives the same error again and again, each time about another name.
import type { Pattern, Wording } from "../detector";
import { type Call, carriedOut } from "../session/view";
import { type Command, operands } from "../shell/classify";
import { INTERPRETERS, isKnownProgram, SHELLS, TASK_RUNNERS } from "../shell/programs";
import { commonest, commonValues, facts, tally } from "../text/details";
import { code, listed } from "../text/phrases";
import type { Cause } from "./causes";
import { formOf } from "./guessed-usage";

const MIN_SESSIONS = 3;
const MIN_WORDS = 3;
const LOOK_AHEAD = 12;
const QUOTED = /(?<!\w)(['"`])([^'"`]{1,100})\1(?!\w)/g;
const UNQUOTED = /\b((?:no such|unknown|find) \w+: )\S+$/i;
/** A stack trace comes from a script, and these programs print what others say. */
const EXCEPTION = /^\W*[A-Z]\w+(?:Error|Exception)\b/;
const RELAYS = /^(?:ssh|xargs|prek|pre-commit|lefthook)$/;
const LABEL = /^\W*(?:error|fatal)\W+/i;
const LOOKS = /^(?:status|list|ls|show|view|get|logs?|info|inspect|capture|display|wait|has)\b/;

/** An error without its label, and without the names that it quotes. */
export const sentenceOf = (line: string): string =>
  line.replace(LABEL, "").replace(QUOTED, "$1…$1").replace(UNQUOTED, "$1…");

/** The program whose own words an error of no known kind is. Checks, scripts and git speak of the task at hand. */
export function speakerOf({ program, kind }: Command, cause: Cause): string | undefined {
  const runsOthers = [INTERPRETERS, SHELLS, TASK_RUNNERS].some((set) => set.has(program));
  if (cause.kind !== "other" || kind !== "other" || runsOthers) return undefined;
  if (RELAYS.test(program) || EXCEPTION.test(cause.line)) return undefined;
  const words = sentenceOf(cause.line).match(/\p{L}{2,}/gu) ?? [];
  return words.length >= MIN_WORDS && /^[a-z][\w-]*$/.test(program) ? program : undefined;
}

/** The first later command that went through and did more than look at the name that the error quotes. */
export function nextStep(
  calls: Call[],
  position: number,
  failed: Command,
  { line }: Cause,
): string | undefined {
  const names = [...line.matchAll(QUOTED)].map(([, , name]) => name);
  const step = calls
    .slice(position + 1, position + 1 + LOOK_AHEAD)
    .flatMap((call) => (carriedOut(call) ? call.main : []))
    .find(
      (command) =>
        command.kind === "other" &&
        formOf(command) !== formOf(failed) &&
        command.args.some((arg) => names.includes(arg)) &&
        !LOOKS.test(operands(command.args)[0] ?? ""),
    );
  if (!step) return undefined;
  // A script is not on the PATH.
  const [script = ""] = step.words;
  return script.includes("/")
    ? script
    : formOf({ ...step, args: step.args.filter((arg) => !names.includes(arg)) });
}

/** The keys of one sentence belong together. Those that name no program are older, or were not traced to one. */
export function sameErrorGroups(keys: string[]): string[][] {
  const said = new Map<string, string[]>();
  for (const key of keys) if (key.startsWith("said:")) said.set(key.replace(/^said:[^:]+:/, ""), [key]);
  for (const key of keys)
    if (key.startsWith("other:")) said.get(sentenceOf(key.slice("other:".length)))?.push(key);
  return [...said.values()].filter((same) => same.length > 1);
}

/** Null unless enough sessions show it. */
export function wordSameError({ details: all, instructionFile }: Pattern): Wording | null {
  const program = commonest(all, "program");
  const details = all.filter((detail) => detail.program === program);
  if (details.length < MIN_SESSIONS) return null;
  const cause = commonest(details, "cause");
  const sentence = tally(details, "cause").length > 1 ? sentenceOf(cause) : cause.replace(LABEL, "");
  const forms = listed(commonValues(details, "calledAs").map((form) => code(form)));
  const [next = "", uses = 0] = tally(details, "workedNext")[0] ?? [];
  const hasNext = uses >= 2;
  // A well-known tool gives one error for many unrelated reasons.
  const isSure = hasNext || !isKnownProgram(program);
  const ownSkill = commonest(details, "ownSkill");
  const isOfSkill = details.filter((detail) => detail.ownSkill === ownSkill).length * 3 >= details.length * 2;
  const wording: Wording = {
    title: `Stop ${code(program, 36)} failing with ${code(sentence, 60)}`,
    seen: `${forms} failed with ${code(sentence, 160)}`,
    impact: hasNext
      ? `In ${uses} of them the agent went on with ${code(next, 160)} for the same name.`
      : "The sessions show no one step that got past it.",
    action: `Write in ${instructionFile} ${hasNext ? `what ${code(sentence, 160)} means, and whether ${code(next)} is the step to take` : `what the agent must know or look up to avoid errors such as ${code(cause, 160)}`}. If the fault is in the set-up of ${code(program)}, repair that.`,
    certainty: isSure ? 0.75 : 0.55,
    weighs: isSure ? "heavy" : undefined,
    detail: facts({ kind: "same-error", name: program, cause, workedNext: hasNext ? next : undefined }),
  };
  if (!isOfSkill) return wording;
  const file = code(ownSkill, 160);
  return {
    ...wording,
    title: `Have your skill ${code(program, 36)} deal with ${code(sentence, 60)}`,
    impact: `The agent had read your own ${file} first. ${wording.impact}`,
    action: hasNext
      ? `In ${file}, say what must be in place before ${forms}, how long to wait for it, and when ${code(next, 160)} is called for${next.includes("/") ? ", with that full path" : ""}.`
      : `In ${file}, say what must be in place before ${forms}, and what to do on ${code(sentence, 160)}.`,
    fixOwner: "person",
    manual: true,
    detail: { ...wording.detail, ownSkill },
  };
}
