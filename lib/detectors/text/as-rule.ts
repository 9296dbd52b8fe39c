import { capitalise } from "@/lib/platform/utils/text";
import { sentences } from "./content-words";

const OPENING =
  /^(?:(?:no|nope|wrong|stop|wait|actually|again|please|ugh|(?:this|that) is wrong|for the \w+ time)[,.!:—-]+\s*|no\s+(?=(?:use|don['’]?t|we|run)\b)|(?:as )?I (?:already )?(?:told you|said)(?: before| already)?(?: to| that)?[,:]?\s+|(?:you forgot|remember) to\s+|you should\s+(?=use\b)|(?:不对|不是|错了|不|我说过了?)[，,。！]\s*)+/i;
const PLEA = /^(?:can|could|would) you (?:please )?not\b/i;
/** It lets the agent off one step of the task at hand. */
const PERMISSION = /^you (?:can|may)\b(?!['’]t| not)/i;
/** It says what the agent did, and leaves open what it should do. */
const REPROACH = /^you(?:['’]re| are| keep| broke| ignored| missed)\b[^,;.]*[.!]*$/i;

/** It points at something in its own session, or is a remark in a conversation. */
const OF_THE_MOMENT =
  /\b(?:let['’]?s|I|me|my|(?:th(?:is|ese|ose))(?! (?:project|repo\w*|codebase))|here|now|yet)\b|\b(?:it|that|them)\W*$|#\d|\[image\]|[这這那][个個里裡]/i;
const MAX_RULE_CHARS = 160;

/** The correction without its exasperation. A question, a bare reproach or a remark cannot stand as a rule. */
export function asRule(text: string): string | undefined {
  const rule = text
    .replace(OPENING, "")
    .replace(PLEA, "do not")
    .replace(/,? please(?=[.!]*$)/i, "")
    .replace(/!{2,}$/, ".")
    .replace(/(?<= )pr(s?)(?=[ .,]|$)(?<!gh pr)/g, "PR$1")
    .trim();
  const isRemark = [/[?？]/, REPROACH, PERMISSION, OF_THE_MOMENT].some((pattern) => pattern.test(rule));
  if (isRemark || rule.length > MAX_RULE_CHARS) return undefined;
  // Such a sentence may start with a command's name, whose case matters.
  if (/\p{Script=Han}/u.test(rule)) return rule;
  return capitalise(/[.!。！]$/.test(rule) ? rule : `${rule}.`);
}

const BANS_PROGRAM =
  /\b(?:not|never|stop|don['’]?t) (?:us|runn?)(?:e|ing)? `?([a-z][\w-]*)`?(?: (?:cli|commands?))?(?:[.,!]|$)|(?:不要|别)使?用 ?([a-z][\w-]*)(?! ?[a-z-])|^([a-z][\w-]*) ?(?:コマンド)?[はを]使わない/i;

/** The program that a correction forbids as a whole. */
export const bannedIn = (text: string): string | undefined => BANS_PROGRAM.exec(text)?.slice(1).find(Boolean);

const A_BAN = /\b(?:never|not|stop|avoid)\b|n['’]t\b|不要|别/i;
const RIGHT_WAY =
  /^(?:always |just )?(?:use|run|call|put|keep)\b|\b(?:instead|should|must)\b|应该|應該|改用/i;

/** Of a ban, the sentence after it in the prompt that says what to do instead. */
export function rightWayAfter(ban: string, prompt: string): string | undefined {
  const at = prompt.indexOf(ban);
  const [next = ""] = at < 0 ? [] : sentences(prompt.slice(at + ban.length));
  return A_BAN.test(ban) && RIGHT_WAY.test(next) ? asRule(next) : undefined;
}
