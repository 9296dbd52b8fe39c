import { sentences } from "../text/content-words";
import { stancesOf } from "../text/stance";
import { callsBetween, turnStart } from "./deeds";
import type { Step } from "./tool-step";
import type { SessionView } from "./view";

const CLOSING_CHARS = 1500;
const PROPOSES =
  /[?？]\W*$|\b(?:want me to|shall I|I (?:can|could|would|recommend|suggest|propose)|I['’]d|we (?:should|could)|next steps?|let me know|say the word)\b|建[议議]|要不要/i;
const OBJECTS = /^\W*(?:no|nope|wrong|stop|wait|why|you|I (?:said|told))\b|^不/i;
/** A client may log a few notices between a reply and the next prompt. */
const LOOK_BACK = 5;
const MIN_WORDS = 3;
const MOSTLY = 0.75;

/** Whether `sentence` says again what `said` does. "Never use mocks" does not repeat "use mocks". */
function repeats(sentence: string, said: string[]): boolean {
  const words = [...stancesOf(sentence)];
  const stances = said.map(stancesOf);
  const repeated = words.filter(([word, stance]) =>
    stances.some((one) => one.has(word) && (one.get(word) === "against") === (stance === "against")),
  );
  return words.length >= MIN_WORDS && repeated.length >= words.length * MOSTLY;
}

/**
 * Whether a sentence of a prompt only agrees to what the agent's last reply proposed or asked about. It then reminds
 * of nothing and corrects nothing. `cue` is what the sentence was recognised by.
 */
export function takesUpProposal(session: SessionView, step: Step, sentence: string, cue?: RegExp): boolean {
  const last = session.main.steps
    .slice(Math.max(0, step.index - LOOK_BACK), step.index)
    .findLast(({ event }) => event.kind !== "notice")?.event;
  if (step.event.kind !== "prompt" || last?.kind !== "reply" || OBJECTS.test(sentence)) return false;
  const closing = sentences(last.text.slice(-CLOSING_CHARS));
  const proposals = closing.filter((one) => PROPOSES.test(one));
  if (proposals.some((one) => cue?.test(one))) return true;
  // After edits, the rest of a reply reports them. After talk, all of it is a proposal.
  const turn = callsBetween(session, turnStart(session, step.index), step.index);
  return repeats(sentence, turn.some(({ changes }) => changes) ? proposals : closing);
}
