// Finds the usual steps that a person had to ask for.
import type { Observation } from "../detector";
import { contentWords } from "../text/content-words";
import { facts } from "../text/details";
import { followUpsIn, GO_AHEAD } from "../text/follow-ups";
import { isAbsolute } from "../text/paths";
import { shorten } from "../text/phrases";
import type { FollowUp } from "../text/steps/follow-up";
import { isReview } from "../text/steps/reviews";
import { type Answer, answerTo, callsBetween, shows, turnStart, workBefore } from "./deeds";
import { citeAround, wastedTurn } from "./evidence";
import { takesUpProposal } from "./proposals";
import { termsIn } from "./step-terms";
import type { Step } from "./tool-step";
import { workAfter } from "./turn-work";
import type { SessionView } from "./view";

/** A longer prompt is a brief, and the steps that it lists were not forgotten by anyone. */
const MAX_PROMPT_CHARS = 700;
/** A prompt of more words than this asks for more than the step. */
const MAX_WORDS_ALONE = 8;
const OTHER_WORK = /\b(?:commit|implement|fix|build|plan|merge|do (?:it|this|that)|(?:create|make|open) )/i;
const PULL_REQUEST = /\bPRs?\b|\b(?:pull|merge) request/i;
const GIVEN_FILE = /(?<=@)\w[\w/.-]*\.\w+/g;
const QUESTION = /[?？吗嗎]$/;
/** The agent may answer this with a plain no. That the step is missing then bears it out. */
const CHECKS_UP = /\b(?:did|have) you\b/i;

/** Whether the prompt would not have been typed at all, had the agent taken the step. */
function asksOnlyFor({ asks }: FollowUp, text: string): boolean {
  const rest = text.replace(asks, " ");
  return contentWords(rest).length <= MAX_WORDS_ALONE && !GO_AHEAD.test(text) && !OTHER_WORK.test(rest);
}

/** A client may log a limit or a lost connection as if the agent had said it. */
const CUT_SHORT = /\blimit\b|API Error|No response requested/i;

const endsByItself = (last: Step | undefined): boolean =>
  last?.event.kind === "reply" && !CUT_SHORT.test(last.event.text.slice(0, 200));

/** Whether the agent had taken the step already. `work` is the place of its last change to code. */
function isTaken(session: SessionView, { deed, lasts }: FollowUp, step: Step, work = -1): boolean {
  if (!lasts) return false;
  const since = { session: -1, work: turnStart(session, work), edit: work - 1 }[lasts];
  return shows(callsBetween(session, since, step.index), deed);
}

function isBorneOut(followUp: FollowUp, sentence: string, { calls, isPartial }: Answer): boolean {
  const { deed, lasts, catchesUp, files } = followUp;
  if (catchesUp?.test(sentence) && shows(calls, { reads: files })) return true;
  if (shows(calls, deed) || (lasts && CHECKS_UP.test(sentence))) return true;
  return isPartial && !QUESTION.test(sentence);
}

/** The usual steps that a prompt asks for. `end` is the place of the next prompt. */
export function followUpsOf(session: SessionView, step: Step, text: string, end: number): Observation[] {
  const asked = text.length > MAX_PROMPT_CHARS ? [] : followUpsIn(text);
  if (asked.length === 0) return [];
  const work = workBefore(session, step);
  const answer = answerTo(session, step);
  const edited = [...new Set(answer.calls.flatMap(({ edits }) => edits))].filter((path) => !isAbsolute(path));
  // A yes after a turn of talk takes up what was talked of, in whatever words.
  const isOffered = GO_AHEAD.test(text) && (work?.index ?? -1) < turnStart(session, step.index);
  return asked.flatMap(({ followUp, sentence }): Observation[] => {
    const { id, asks, afterWork, afterStop, upFront } = followUp;
    const isLate = followUp.catchesUp?.test(sentence) === true;
    if ((afterWork && !isLate && (!work || isOffered)) || (upFront && step === session.typed[0])) return [];
    if (afterStop && (sentence !== text.trim() || !endsByItself(session.main.steps[step.index - 1])))
      return [];
    if (isTaken(session, followUp, step, work?.index) || !isBorneOut(followUp, sentence, answer)) return [];
    if (takesUpProposal(session, step, sentence, asks)) return [];
    // What comes before the work is said along with the go-ahead for it.
    const isReminder = work !== undefined && !upFront && !followUp.command && asksOnlyFor(followUp, text);
    const costsTurn = isReminder || isLate;
    return [
      {
        key: id,
        evidence: citeAround(step, sentence, asks),
        charges: costsTurn ? wastedTurn(step) : [],
        candidate: true,
        detail: facts({
          step: id,
          prompt: shorten(sentence, 200),
          // An audit may end before any edit, so the files that it is given count too.
          files: [...new Set([...edited, ...(isLate ? (text.match(GIVEN_FILE) ?? []) : [])])]
            .filter((path) => followUp.files?.test(path))
            .slice(0, 5),
          costsTurn: costsTurn || undefined,
          ownTask: !work || undefined,
          withPullRequest: PULL_REQUEST.test(text) || undefined,
          ...((!followUp.rule || followUp.needs === "check" || isReview(followUp)) &&
            workAfter(session, step, end)),
          ...termsIn(session, id, text),
        }),
      },
    ];
  });
}
