// When commands are due, where the sentence that gives them may not say so itself.
import { hasCondition } from "./conditions";
import { type Moment, momentIn } from "./moments";
import { isForAll, kindOf, stepsInSentence, stepsUnder } from "./run-steps";
import type { Statement } from "./statements";
import { asPath, isCommand, isPath } from "./things";
import { plainWording } from "./wording";

const GATE = /\bgates?\b|^(?:required|mandatory) (?:checks|verification|validation)\b/i;

const WORKFLOW =
  /^(?:(?:dev|development|git|standard|typical|daily|agent|contribution|PR|pull request) )?(?:workflow|process|loop)\b[^a-z]*$|^(?:making changes|contributing)$/i;
const PULL_REQUESTS =
  /^(?:commits? (?:and|&) )?(?:pull requests?|PRs?)(?: (?:guidelines|requirements|process|expectations|instructions))?$/i;
const CHECK_TITLE =
  /^(?:(?:step )?\d\W* )?(?:run )?(?:the )?(?:format|lint|test|build|type[- ]?check)(?:s|t?ing|t?er)?(?: (?:the )?code)?$/i;
const LATER_STEPS: [RegExp, Moment["before"]][] = [
  [/^`?(?:git )?commit\b/i, "commit"],
  [/^`?(?:git )?push\b/i, "push"],
  [/^(?:open|create|submit) (?:a |the )?(?:PR|pull request)\b/i, "pull-request"],
];

/** In a numbered workflow, "Edit `x`" and then "Run `y`". */
function momentAfterStep(sentence: string, { earlier }: Statement): Moment | undefined {
  const [, edited] = /^(?:edit|modify|change|update) [\w ]{0,30}`([^`]+)`$/i.exec(earlier.at(-1) ?? "") ?? [];
  if (!edited || !isPath(edited) || !/^run `[^`]+`(?: to [\w ]+)?\.?$/i.test(sentence)) return undefined;
  return { before: "end", within: [asPath(edited)], rest: sentence };
}

/** In the numbered workflow of every change, a check is due before the step that commits, pushes or opens a pull request. */
function momentOfLaterStep(
  sentence: string,
  { section, line, heading, lead }: Statement,
): Moment | undefined {
  const place = section.findIndex((block) => block.line === line);
  if (!section[place]?.isStep || !WORKFLOW.test(heading) || (lead !== heading && hasCondition(lead)))
    return undefined;
  const { commands } = stepsInSentence(sentence);
  if (commands.length === 0 || !commands.every(kindOf) || !isForAll(sentence)) return undefined;
  for (const { kind, text, isStep } of section.slice(place + 1)) {
    if (kind === "paragraph") break;
    const before = isStep ? LATER_STEPS.find(([step]) => step.test(plainWording(text)))?.[1] : undefined;
    if (before) return { before, rest: `run ${sentence}` };
  }
  return undefined;
}

/** A step takes its moment from a heading further up, or from one about pull requests. */
function momentAbove(sentence: string, statement: Statement): Moment | undefined {
  const { kind, heading } = statement;
  if (kind === "heading") {
    const isOwnFolder = stepsUnder(statement).within !== undefined;
    const moment = isOwnFolder || CHECK_TITLE.test(sentence) ? momentIn(heading, statement) : undefined;
    return moment && { ...moment, rest: "run" };
  }
  if (
    !PULL_REQUESTS.test(heading) ||
    !/^(?:always )?(?:run|ensure|make sure) |^`[^`]+` (?:must )?pass/i.test(sentence)
  )
    return undefined;
  const { commands } = stepsInSentence(sentence);
  return commands.length > 0 && commands.every(kindOf) && isForAll(sentence)
    ? { before: "pull-request", rest: sentence }
    : undefined;
}

/** A heading such as "Required checks" leaves the moment to the text under it, or else means the end. */
function momentOfGate(sentence: string, statement: Statement): Moment | undefined {
  if (statement.kind !== "heading" || !GATE.test(sentence)) return undefined;
  const { commands } = stepsUnder(statement);
  const prose = statement.section.slice(1).filter(({ kind }) => kind === "paragraph");
  const said = prose.map(({ text }) => plainWording(text));
  const isDemand =
    /required|mandatory|blocking/i.test(sentence) && !said.some((text) => /\bruns\b/.test(text));
  if (!isDemand || !commands.every((command) => isCommand(command))) return undefined;
  const moments = said.flatMap((text) => momentIn(text, statement) ?? []);
  const [moment = { before: "end" }, another] = moments;
  return another ? undefined : { ...moment, rest: "run" };
}

/** When the commands of a sentence are due, by its own words or by its place in the file. */
export function momentOfRun(sentence: string, statement: Statement): Moment | undefined {
  return (
    momentIn(sentence, statement) ??
    momentAfterStep(sentence, statement) ??
    momentOfGate(sentence, statement) ??
    momentOfLaterStep(sentence, statement) ??
    momentAbove(sentence, statement)
  );
}
