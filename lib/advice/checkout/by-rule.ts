// What the instructions say already of an item's rule.
import { noting, reworded, type Worded } from "@/lib/advice/reports/wording";
import { knownLinesOf } from "@/lib/detectors/text/known-lines";
import { compareWithRule } from "@/lib/detectors/text/match-rule";
import { code, quoted } from "@/lib/detectors/text/phrases";
import { maskSecrets } from "@/lib/platform/secrets/secrets";
import { capitalise } from "@/lib/platform/utils/text";
import { type AgentText, wasAddedAfter } from "./agent-texts";
import { middleOf } from "./cured-since";
import { firstLine, type Line, lineRequiring, opposesRule, placeOf, saysRule, wordsOf } from "./find-lines";
import { type Setting, text } from "./setting";
import { widerCommands } from "./wider-commands";

const NO_HOOKS = /\bno\b[^.]{0,30}\bhooks?\b/i;
const QUALIFIED = /\b(?:if|unless|only|except|prefer|may|can)\b/i;
const HAS_EXCEPTION =
  /\b(?:non-?breaking|keep|maintain|preserve|avoid breaking)\b[^.]*\b(?:unless|except)\b/i;

/** The project's line stays as it is, and gains the cases in which people have waived it. */
function asException(worded: Worded, line: Line): Worded {
  const { words } = worded;
  const own = text(words.detail.ownRule);
  const cases = own
    ? `the rule that a person gave: ${quoted(own, 200)}`
    : "what the quoted cases have in common, as an exception";
  return {
    ...worded,
    words: {
      ...words,
      why: `${words.why} ${capitalise(placeOf(line))} says ${wordsOf(line)}`,
      action: `Keep ${placeOf(line)}, and add to it ${cases}.`,
      detail: { ...words.detail, doubt: "exception" },
    },
  };
}

/** Tells whether the files ask for the item's rule already, and whether they did when it was last seen. */
export async function byRule(
  worded: Worded,
  loaded: AgentText[],
  { texts, lastStartedAt, sightings }: Setting,
): Promise<Worded> {
  const { words } = worded;
  const explained =
    words.detail.kind === "hooks-off" ? firstLine(loaded, (one) => NO_HOOKS.test(one)) : undefined;
  if (explained) return { ...worded, covered: await wasAddedAfter(texts, explained, lastStartedAt) };
  const { helper, opposed, isException } = knownLinesOf(words.detail);
  if (helper && texts.helpers.some(({ path }) => helper.test(path))) return { ...worded, covered: true };
  // An agent that runs no tests because it is told not to has done nothing wrong.
  if (words.detector === "unchecked-edits" && opposed && firstLine(loaded, (one) => opposed.test(one)))
    return { ...worded, covered: true };
  if (!words.rule) return worded;
  const opposite = firstLine(loaded, opposesRule(words.detail));
  if (opposite && isException) return asException(worded, opposite);
  if (opposite) {
    const why = `${words.why} But ${placeOf(opposite)} says ${wordsOf(opposite)}`;
    const action = `Decide whether ${placeOf(opposite)} still holds. If not, replace it with: “${words.rule}”`;
    return reworded(worded, { why, action, detail: { ...words.detail, opposedBy: opposite.path } });
  }
  const says = saysRule(words.rule, words.detail);
  const check = /^(?:reported-failure|unchecked-edits)$/.test(words.detector) && text(words.detail.command);
  const checks = check ? [check, ...widerCommands(texts.folder, check)] : [];
  const line = firstLine(loaded, says) ?? checks.flatMap((one) => lineRequiring(loaded, one) ?? [])[0];
  if (line && (await wasAddedAfter(texts, line, lastStartedAt))) {
    const why = `${words.why} ${capitalise(placeOf(line))}, which was added since, says ${wordsOf(line)}`;
    const detail = { ...words.detail, heldText: maskSecrets(line.text.trim()) };
    return { ...worded, words: { ...words, why, detail }, covered: true };
  }
  if (line && isException && (words.detail.ownRule || HAS_EXCEPTION.test(line.text)))
    return asException(worded, line);
  if (line) {
    // A line on the same subject may hold for fewer cases, so it is quoted and nothing is claimed for it.
    const isSame = compareWithRule(words.rule)(line.text) === "same";
    const why = `${words.why} ${capitalise(placeOf(line))} ${isSame ? "asks for this already." : `says ${wordsOf(line)}`}`;
    const action = isSame
      ? `Enforce ${placeOf(line)}, or word it more plainly: “${words.rule}”`
      : `If ${placeOf(line)} covers these cases, enforce it. If not, widen it: “${words.rule}”`;
    // The project has given its own terms, so that line can be enforced.
    const { doubt, ...detail } = words.detail;
    const held = { ...detail, heldBy: line.path, heldText: maskSecrets(line.text.trim()) };
    return { ...worded, words: { ...words, why, action, detail: held } };
  }
  const step = words.detail.step ? firstLine(texts.helpers, says) : undefined;
  if (step && (await wasAddedAfter(texts, step, middleOf(sightings)))) {
    const note = `${capitalise(placeOf(step))}, which was added after most of these, says ${wordsOf(step)}`;
    return { ...noting(worded, note), covered: true };
  }
  const unread = firstLine(texts.linked, says);
  if (!unread) return worded;
  // A session may well have read that file, so nothing says that its place is the cause.
  const why = `${words.why} ${capitalise(placeOf(unread))}, which the instructions only link to, speaks of this too.`;
  if (!QUALIFIED.test(unread.text)) {
    const rule = `${words.rule} \`${unread.path}\` has the details.`;
    return {
      ...worded,
      words: { ...words, why, rule, action: words.action.replace(words.rule, () => rule) },
    };
  }
  const cure = text(words.detail.workedAfter);
  const naming =
    cure && !unread.text.includes(cure)
      ? ` Name the command, ${code(cure)}, and the error that calls for it, ${code(text(words.detail.cause))}.`
      : "";
  const action = `Put the point of ${placeOf(unread)} in the instructions themselves, with its conditions: ${wordsOf(unread, 600)}${naming}`;
  return { ...worded, words: { ...words, why, action, detail: { ...words.detail, doubt: "linked" } } };
}
