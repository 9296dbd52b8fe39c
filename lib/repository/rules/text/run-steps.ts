// The commands that a sentence, or the checklist under it, asks for.
import { classifyShell } from "@/lib/detectors/shell/classify";
import type { CheckOf } from "@/lib/repository/rules/checks/schema";
import type { Block } from "./blocks";
import { hasCondition } from "./conditions";
import { tellingInTitle, withoutIdle } from "./qualifiers";
import { commentedLines, type Statement } from "./statements";
import { asPath, isCommand, patternsIn } from "./things";
import { plainWording, splitProse, withoutSpans } from "./wording";

export type RunBefore = CheckOf<"run-before">;

export const DEMAND =
  /\b(?:(?:re-?)?run|running|execute|must|ensure|make sure|verify|validate|confirm|always|regenerate|rebuild|required|pass(?:es)?|^(?:use|format|lint|test|check|build|validate|type-?check))\b/i;
const NO_STEP =
  /^git (?!push|diff(?: --(?:check|cached|staged))?$|status$)|^(?:fmt|clippy|vet)$| (?:build|test|lint)\/(?:build|test|lint)\b|^gh |^\w+ (?:install|sync)\b|^npm ci\b|[*]|^(?!git push).*\$|path\/to|[ :](?:dev|start|serve|watch|preview)$|--watch|^(?:cat|ls|grep|rg|find|rm|cp|curl)\b/;
const ALTERNATIVE = /^\W*or\b|\balternativ|\bwatch\b|\bindividually\b|\bseparately\b|\bequivalent/i;
/** A step with one of these before it is for a part of the repository. */
export const PART =
  /\b(?:front-?end|back-?end|docs?|documentation|ui|web|mobile|ios|android|server|client|api|e2e|integration|single|specific|schema|database|db)\b/i;
const NAMED_CHECKS: [RegExp, string][] = [
  [/\b(?:tests?|test suite)\b/i, "any:test"],
  [/\blint(?:er|ers|ing)?\b/i, "any:lint"],
  [/\btype[- ]?check(?:er|s|ing)?\b/i, "any:typecheck"],
  [/\bbuilds?\b/i, "any:build"],
];
/** A sentence of only these words asks for the checks that it names, and for nothing narrower. */
const CHECKING_WORDS =
  /\b(?:always|please|you|must|should|run|ensure|make sure|verify|confirm|that|the|all|full|entire|existing|unit|pre-commit|hooks|and|also|first|need to|whole|complete|there|no|errors|warnings|without|with|zero|typing|be|tests?|suite|lint\w*|type[- ]?check\w*|builds?|format\w*|checks?|pass\w*|succeeds?|is|are|clean|green|still|locally|they|project|code|important|mandatory|required|critical)\b|[\s,.:!/"]/gi;

const MORE_CHECKS =
  /^((?:(?:,|,? and) (?:the )?(?:tests?|lint(?:er)?|type-?check|build)){1,4})(?=\s*[.:]?$| +and fix\b)/i;

/** A script that is named without its runner. */
const SCRIPT_NAME = /^(?:lint|test|build|format|check|type-?check)(?::[\w:-]+)?$/;

export type Steps = Pick<RunBefore, "commands" | "equivalents">;

function addStep(steps: Steps, line: string, isAlternative: boolean): void {
  const isStep = (one: string): boolean =>
    isCommand(one, true) &&
    (!NO_STEP.test(one) || (isAlternative && one.includes("watch") && steps.commands.length > 0));
  const patterns = SCRIPT_NAME.test(line)
    ? [`* ${line}`].filter(() => !NO_STEP.test(` ${line}`))
    : patternsIn(line).filter(isStep);
  for (const pattern of patterns) {
    // A command and its form that also mends are one step.
    const unfixed = (one: string): string => one.replace(/[: -]+(?:fix|write|check)\b/g, "");
    const twin = steps.commands.find(
      (one) =>
        one !== pattern && /fix|write|[:-]check/.test(one + pattern) && unfixed(one) === unfixed(pattern),
    );
    const last = twin ?? steps.commands.at(-1);
    if ((isAlternative || twin) && last)
      steps.equivalents = { ...steps.equivalents, [last]: [...(steps.equivalents?.[last] ?? []), pattern] };
    else if (!steps.commands.includes(pattern)) steps.commands.push(pattern);
  }
}

export function stepsInSentence(sentence: string, steps: Steps = { commands: [] }): Steps {
  // What follows a dash or a bracket explains the command, and may name others.
  const demand =
    splitProse(sentence, /\s[—–-]\s|;|,? which\b| to (?:update|regenerate|refresh) /g).find((clause) =>
      clause.includes("`"),
    ) ?? "";
  let depth = 0;
  const pieces = demand.split("`");
  for (let index = 1; index < pieces.length; index += 2) {
    const [before = "", span = ""] = pieces.slice(index - 1, index + 1);
    depth += before.split("(").length - before.split(")").length;
    const isAlternative = /(?:\bor(?: with| run)?|\/) ?$/.test(before) && index > 1;
    // In "the tests (`a`)" the bracket names the command. In "`a` (runs `b`)" it explains one.
    const isExplanation = depth > 0 && !isAlternative && !/\w \($/.test(before);
    const isRun = /\b(?:run|running|execute):? $|^,? (?:and |then )*$|^$/i.test(before);
    if (
      !isExplanation &&
      (isCommand(span, isRun) || (isRun && SCRIPT_NAME.test(span)) || /^cd \S+ &&/.test(span))
    )
      addStep(steps, span, isAlternative);
  }
  // In "`yarn test` and build", the last is a step too, by whichever command.
  const [, more = ""] = (steps.commands.length > 0 && MORE_CHECKS.exec(pieces.at(-1) ?? "")) || [];
  const named = NAMED_CHECKS.flatMap(([name, pattern]) => (name.test(more) ? [pattern] : []));
  steps.commands.push(...named.filter((pattern) => !steps.commands.includes(pattern)));
  return steps;
}

export function namedChecks(text: string): string[] {
  const [demand = ""] = splitProse(
    text,
    /\s[—–-]\s|;|\b(?:to (?:catch|avoid|make sure|ensure|verify)|and fix)\b/g,
  );
  if (!DEMAND.test(demand) || demand.replace(CHECKING_WORDS, "") !== "") return [];
  return NAMED_CHECKS.flatMap(([name, pattern]) => (name.test(demand) ? [pattern] : []));
}

const WORK = /format|lint|test|build|check|verif|valid|generat|compil|fix|scan|analy|vet|pass|clean|\brun/i;

/** A step's words say what it does. A label that does not, or a phrase that says where or when, may name a case. */
function namesCase(text: string): boolean {
  const prose = withoutSpans(withoutIdle(text));
  const [label = ""] = prose.split(/[:`]/);
  const isLabel = /^[^`]*:/.test(prose) || (!prose.includes("`") && label.trim().split(" ").length < 3);
  return (
    (isLabel && !WORK.test(label) && tellingInTitle(label).length > 0) ||
    /\b(?:on|during|inside|under|within|where|touching|affecting|that (?:touch|affect|chang)\w*)\b/i.test(
      prose,
    ) ||
    [...prose.matchAll(/\(([^()]*)\)/g)].some(
      ([, aside = ""]) =>
        /\b(?:changes|files|code)$|^in /i.test(aside) || new RegExp(`^${PART.source}$`, "i").test(aside),
    )
  );
}

/** Whether an item of a checklist, or a comment in one, is due every time. */
export function isForAll(text: string): boolean {
  const prose = withoutSpans(text).replace(/\bonce\b/i, "");
  const [label = ""] = prose.split("`");
  return (
    !hasCondition(prose) &&
    !/\b(?:for(?! (?:all|lint|format|type|errors))|only|early|after|before|never|don't|do not|skip)\b/i.test(
      prose,
    ) &&
    !PART.test(label) &&
    !namesCase(text)
  );
}

export function stepsUnder({ under }: Statement): Steps & Pick<RunBefore, "within"> {
  const steps: Steps = { commands: [] };
  const folders = new Set(under.flatMap(({ text }) => text.match(/(?<=\bcd )(?!\.\.)[\w./-]+/g) ?? []));
  // Which of several folders' commands are due depends on what was changed.
  if (folders.size > 1) return steps;
  let introduces = true;
  for (const [index, block] of under.entries()) {
    if (block.kind === "code") {
      if (introduces) addCodeSteps(steps, block);
      continue;
    }
    const item = plainWording(block.text);
    const above = under.slice(0, index).findLast(({ kind, depth }) => kind === "item" && depth < block.depth);
    introduces = isForAll(item) && (!above || isForAll(plainWording(above.text)));
    if (!introduces) continue;
    if (item.includes("`")) stepsInSentence(item, steps);
    else if (under[index + 1]?.kind !== "code" && (under[index + 1]?.depth ?? 0) <= block.depth)
      steps.commands.push(...namedChecks(item));
  }
  const [folder] = folders;
  return { ...steps, commands: [...new Set(steps.commands)], within: folder ? [asPath(folder)] : undefined };
}

function addCodeSteps(steps: Steps, block: Block): void {
  for (const { command, comment } of commentedLines(block)) {
    const said = plainWording(comment);
    const isAlternative = ALTERNATIVE.test(said);
    if (isAlternative || isForAll(said)) addStep(steps, command, isAlternative);
  }
}

export const kindOf = (command: string): string | undefined => classifyShell(command)[0]?.check;
