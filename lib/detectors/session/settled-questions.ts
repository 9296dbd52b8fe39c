// A skill or command asks the same question on each run, and mostly gets the same answer.
import type { Observation, Pattern, Wording } from "../detector";
import { runningAt } from "../failures/origin";
import { commonest, tally } from "../text/details";
import { code, quoted, shorten } from "../text/phrases";
import { answeredQuestions } from "./answers";
import { cite } from "./evidence";
import type { SessionView } from "./view";

export const QUESTION = "question";
const MIN_ALIKE = 3;
const MAX_PER_SESSION = 12;

/** The agent words the options anew each time, and marks the one that it recommends. */
function gistOf(answer: string): string {
  const plain = answer.replace(/^[A-Z][:.)] | ?[(（][^)）]*[)）]/g, "").toLowerCase();
  return /^(?:yes|no)\b/.exec(plain)?.[0] ?? shorten(plain, 60);
}

/** A question is worded anew each time too, but keeps its heading. */
export function questionsOfSkills(session: SessionView): Observation[] {
  const asked = session.main.calls.flatMap((call) =>
    answeredQuestions(call.event).flatMap(({ question, header, answer }): Observation | [] => {
      const askedBy = runningAt(session, session.main, call.index);
      if (!askedBy) return [];
      return {
        key: `question-of-${askedBy}-${header}`.toLowerCase().replace(/\s+/g, "-"),
        evidence: cite(call, `${question}"="${answer}`),
        candidate: true,
        detail: { kind: QUESTION, askedBy, header: shorten(header, 40), answer: gistOf(answer) },
      };
    }),
  );
  return asked.slice(0, MAX_PER_SESSION);
}

/** Null unless it got the same answer in three sessions, and in two thirds of those that asked it. */
export function wordSettledQuestion({ details }: Pattern): Wording | null {
  const [answer = "", count = 0] = tally(details, "answer")[0] ?? [];
  if (count < MIN_ALIKE || count * 3 < details.length * 2) return null;
  const askedBy = commonest(details, "askedBy");
  const header = quoted(commonest(details, "header"));
  return {
    title: `Give ${code(askedBy)} a default for its question ${header}`,
    seen: `${code(askedBy)} asked ${header}, and the answer was mostly ${quoted(answer)}`,
    impact: "A person has to answer before the work goes on.",
    action: `In ${code(askedBy)}, make the usual answers its defaults, and let an argument choose otherwise.`,
    certainty: 0.85,
    detail: { kind: QUESTION, askedBy },
  };
}
