import { capitalise } from "@/lib/platform/utils/text";
import { addRule, inOwnTerms, type Observation, type Pattern, type Wording } from "../detector";
import { isComposed } from "../text/corrections";
import { commonest, commonValues, facts } from "../text/details";
import { shorten, withWordsLike } from "../text/phrases";
import { PREFERENCES, preferencesIn } from "../text/preferences";
import { typedAnswers } from "./answers";
import { citeAround, wastedTurn } from "./evidence";
import { takesUpProposal } from "./proposals";
import { sequelOf } from "./saved-corrections";
import type { Step } from "./tool-step";
import type { SessionView, ThreadView } from "./view";

/** A longer text is a brief or a paste, and may quote anybody. */
const MAX_CHARS = 1000;

/** It speaks of a whole class of cases, and not only of the one at hand. */
const GENERAL =
  /\b(?:anything|everything|whatever|whenever|as long as|as a rule|in general|from now on)\b|凡是|一律|只要/i;
/** What follows the rule and asks for something else. */
const AFTERTHOUGHT = /[,;] (?:maybe|please|so|can you|let['’]?s)\b.*|[.!]+$/i;

function typedIn({ event }: Step): string[] {
  if (event.kind === "prompt") return event.origin === "typed" ? [event.text] : [];
  if (event.kind !== "tool") return [];
  const reason = event.denial?.by === "person" ? event.denial.reason : undefined;
  return reason && event.output.includes(reason) ? [reason] : typedAnswers(event);
}

/** Whether the step refuses an edit, or follows a turn whose edits a person cut short. */
function stopsEdits({ steps, calls }: ThreadView, { index, event }: Step): boolean {
  if (event.kind === "tool") return event.action === "edit";
  const start = steps.findLast((step) => step.index < index && step.event.kind === "prompt")?.index ?? -1;
  const turn = calls.filter((call) => call.index > start && call.index < index);
  return (
    turn.some((call) => call.event.action === "edit" && call.event.denial?.by === "person") ||
    (turn.some(({ changes }) => changes) && steps[index - 1]?.event.kind === "interrupt")
  );
}

function ownRuleIn(sentence: string, says: RegExp): string | undefined {
  const rule = sentence.replace(AFTERTHOUGHT, "");
  return GENERAL.test(rule) && says.test(rule) ? shorten(rule, 200) : undefined;
}

/** What people said of how the agent should work: in a prompt, as a denial's reason, or in answer to a question. */
export function preferencesOf(session: SessionView): Observation[] {
  const { main, calls } = session;
  const firstWork = main.calls.find(
    ({ changes, event }) => changes || (event.action === "agent" && calls.some((call) => call.changes)),
  );
  return main.steps.flatMap((step) => {
    const isAfterWork = step.index > (firstWork?.index ?? Infinity);
    return typedIn(step)
      .filter((text) => text.length <= MAX_CHARS && !isComposed(text))
      .flatMap(preferencesIn)
      .filter(({ preference }) => isAfterWork || !preference.afterWork)
      .filter(({ preference, sentence }) => !takesUpProposal(session, step, sentence, preference.says))
      .map(({ preference, sentence }): Observation => ({
        key: preference.id,
        evidence: citeAround(step, sentence, preference.says),
        charges: isAfterWork ? wastedTurn(step) : [],
        candidate: true,
        detail: facts({
          step: preference.id,
          correction: shorten(sentence, 200),
          ownRule: preference.isException && ownRuleIn(sentence, preference.says),
          isComplaint:
            (preference.complains && (preference.complains.test(sentence) || stopsEdits(main, step))) ||
            undefined,
        }),
      }));
  });
}

export function wordPreference(pattern: Pattern): Wording | undefined {
  const { details } = pattern;
  const preference = PREFERENCES.find(({ id }) => id === commonest(details, "step"));
  if (!preference) return undefined;
  const corrections = commonValues(details, "correction", 10);
  const mayBeMeant = (preference.complains && !details.some(({ isComplaint }) => isComplaint)) || undefined;
  const ownRule = commonest(details, "ownRule");
  return {
    title: preference.title,
    seen: `a person told the agent ${preference.told}${withWordsLike(corrections)}`,
    ...sequelOf(pattern),
    ...(mayBeMeant && {
      impact: "None of these stopped an edit, so people may want it only for some tasks.",
    }),
    ...(preference.needsTerms ? inOwnTerms : addRule)(pattern, preference.rule),
    ...(ownRule && inOwnTerms(pattern, `${capitalise(ownRule)}.`)),
    // Two remarks in different words may be about two different things.
    certainty: details.length > 2 ? 0.8 : 0.7,
    weighs: mayBeMeant ? "choice" : "heavy",
    detail: facts({
      step: preference.id,
      correction: corrections[0],
      corrections: corrections.slice(0, 3),
      ownRule,
      mayBeMeant,
    }),
  };
}
