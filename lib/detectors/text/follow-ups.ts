import { LINK, sentences } from "./content-words";
import { BRANCHES } from "./steps/branches";
import { FINISHING } from "./steps/finishing";
import type { FollowUp } from "./steps/follow-up";
import { REVIEWING } from "./steps/reviews";

export const FOLLOW_UPS: FollowUp[] = [...FINISHING, ...BRANCHES, ...REVIEWING];

export const GO_AHEAD = /^\W*(?:yes|yeah|yep|sure|ok(?:ay)?|go ahead)\b/i;

const REFUSES = /\b(?:don['’]?t|do not|no need|never|without|skip)\b(?! forget)|不[用要需]/i;
/** The clause is about what the person did or will do. */
const OWN_DOING =
  /\b(?:I(?:['’](?:ve|ll)| have| will| just)? (?!need|want|think)(?:did|do|ran|run|try|test|\w+[^e]ed)|let me)\b[^,;]*$/i;
/** It wants to know something, and asks for no work. */
const ASKS_ABOUT = /^(?:(?:and|but|so|ok),? )?(?:what|how|which|where|who)\b(?! about| come)/i;
const OTHER_REPOSITORY = /\bin \.\.\//;
const MAX_SENTENCE = 300;

function asksFor({ asks, unless }: FollowUp, sentence: string): boolean {
  const match = asks.exec(sentence);
  if (!match || unless?.test(sentence)) return false;
  const [verb = ""] = match[0].split(" ");
  const lead = sentence.slice(0, match.index);
  return !REFUSES.test(lead.slice(-20)) && !OWN_DOING.test(lead.slice(-40) + verb);
}

/** The steps that a prompt's words ask for, each with the sentence that does. */
export function followUpsIn(text: string): { followUp: FollowUp; sentence: string }[] {
  const parts = sentences(text).filter(
    (sentence) =>
      sentence.replace(LINK, "").length <= MAX_SENTENCE &&
      !OTHER_REPOSITORY.test(sentence) &&
      !ASKS_ABOUT.test(sentence),
  );
  return FOLLOW_UPS.flatMap((followUp) => {
    const sentence = parts.find((part) => asksFor(followUp, part));
    return sentence ? [{ followUp, sentence }] : [];
  });
}
