// A skill or command asks the same questions on each run, and mostly gets the same answers.
import { groupBy } from "@/lib/platform/utils/collections";
import type { Observation, Pattern, Wording } from "../detector";
import { runningAt } from "../failures/origin";
import { commonest, tally } from "../text/details";
import { code, listed, quoted, shorten } from "../text/phrases";
import { answeredQuestions } from "./answers";
import { cite } from "./evidence";
import type { SessionView } from "./view";

export const QUESTIONS = "questions";
const MIN_ALIKE = 3;
const MAX_KEPT = 12;
const MAX_NAMED = 4;
const SEPARATOR = " → ";

/** The agent words the options anew each time, and marks the one that it recommends. */
function gistOf(answer: string): string {
  const plain = answer.replace(/^[A-Z][:.)] | ?[(（][^)）]*[)）]/g, "").toLowerCase();
  return /^(?:yes|no)\b/.exec(plain)?.[0] ?? shorten(plain, 60);
}

export function questionsOfSkills(session: SessionView): Observation[] {
  const asked = session.main.calls.flatMap((call) =>
    answeredQuestions(call.event).map((one) => ({ ...one, call })),
  );
  const bySkill = groupBy(asked, ({ call }) => runningAt(session, session.main, call.index));
  return [...bySkill].map(([skill, own]) => ({
    key: `questions-of-${skill}`,
    evidence: cite(own[0]?.call, own[0]?.question),
    candidate: true,
    detail: {
      kind: QUESTIONS,
      askedBy: skill,
      answers: [
        ...new Set(own.map(({ header, answer }) => shorten(header, 40) + SEPARATOR + gistOf(answer))),
      ].slice(0, MAX_KEPT),
    },
  }));
}

/** Null unless some question got the same answer in three sessions, and in two thirds of those that asked it. */
export function wordSettledQuestions({ details }: Pattern): Wording | null {
  const counts = tally(details, "answers");
  const settled = counts.flatMap(([pair, count]) => {
    const [header = "", answer = ""] = pair.split(SEPARATOR);
    const asked = details.filter(({ answers }) =>
      [answers].flat().some((one) => String(one).startsWith(header + SEPARATOR)),
    ).length;
    return count >= MIN_ALIKE && count * 3 >= asked * 2 ? { header, answer, count, asked } : [];
  });
  if (settled.length === 0) return null;
  const named = settled.slice(0, MAX_NAMED);
  const askedBy = commonest(details, "askedBy");
  const usual = named.map(
    ({ header, answer, count, asked }) =>
      `${quoted(header)} was answered ${quoted(answer)} in at least ${count} of ${asked} sessions`,
  );
  return {
    title: `Give ${code(askedBy)} defaults for the questions that it keeps asking`,
    seen: `${code(askedBy)} stopped to ask a person`,
    impact: `${listed(usual)}.`,
    action: `In ${code(askedBy)}, make the usual answer to ${listed(named.map(({ header }) => quoted(header)))} the default, and let an argument choose otherwise.`,
    certainty: 0.85,
    detail: { kind: QUESTIONS, askedBy },
  };
}
