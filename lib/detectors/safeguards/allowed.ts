// What a person asked for, or chose when the agent asked, is their decision, and no bypass.
import { answeredQuestions } from "../session/answers";
import type { Call, SessionView } from "../session/view";
import { GO_AHEAD } from "../text/follow-ups";

/** A reply asks its question at the end. */
const QUESTION_CHARS = 400;
/** As in "2", "b)" or "option A, please". */
const PICKS = /^(?:(?:go with|do|option) )*\(?([1-9a-e])(?:[).,]|$)/i;

/** As in "never force a push", and not in "no, force it". */
const FORBIDS =
  /(?:\b(?:not|never|no|avoid|stop)|n['’]t)\b(?! (?:matter|mind|care|problem))[^,.;:!?\n]{0,25}$|(?:不要|不准|禁止|别)[^，。]{0,6}$/i;

function grants(text: string, words: RegExp): boolean {
  const at = text.search(words);
  return at >= 0 && !FORBIDS.test(text.slice(Math.max(0, at - 40), at).replace(/-+$/, ""));
}

/** What a short answer agrees to: the option that it picks, or the question that it says yes to. */
function agreedTo(answer: string, reply: string): string {
  const picked = PICKS.exec(answer.trim())?.[1];
  if (!picked) return GO_AHEAD.test(answer) ? reply.slice(-QUESTION_CHARS) : "";
  const option = new RegExp(`^[\\s*#-]*(?:option )?\\(?${picked}[).:]`, "i");
  return reply.split("\n").findLast((line) => option.test(line)) ?? "";
}

export function isAllowed({ typed, main }: SessionView, { event }: Call, words: RegExp): boolean {
  const isEarlier = (at: number | null): boolean => (at ?? 0) <= (event.at ?? Infinity);
  const replyBefore = (index: number): string => {
    const said = main.steps.findLast((step) => step.index < index && step.event.kind === "reply")?.event;
    return said?.kind === "reply" ? said.text : "";
  };
  const inPrompts = typed.flatMap(({ event: { at, text }, index }) =>
    isEarlier(at) ? [text, agreedTo(text, replyBefore(index))] : [],
  );
  const inForms = main.calls
    .flatMap((call) => (isEarlier(call.event.at) ? answeredQuestions(call.event) : []))
    .flatMap(({ question, answer }) => [answer, agreedTo(answer, question)]);
  return [...inPrompts, ...inForms].some((text) => grants(text, words));
}
