import { addRule, type Detector, type Observation } from "@/lib/detectors/detector";
import { findCorrections } from "@/lib/detectors/session/corrections";
import { cite, citeAround } from "@/lib/detectors/session/evidence";
import { followUpsOf } from "@/lib/detectors/session/follow-ups";
import { handingOver, wordHandingOver } from "@/lib/detectors/session/handing-over";
import { commandForLink, linkTaskOf } from "@/lib/detectors/session/link-tasks";
import { closingOrders, pastedLines, wordPastedLines } from "@/lib/detectors/session/pasted-lines";
import { QUESTION, questionsOfSkills, wordSettledQuestion } from "@/lib/detectors/session/settled-questions";
import { stockPhrases, wordStockPhrase } from "@/lib/detectors/session/stock-phrases";
import type { Step } from "@/lib/detectors/session/tool-step";
import type { SessionView } from "@/lib/detectors/session/view";
import { wordFollowUp } from "@/lib/detectors/session/word-follow-up";
import { asRule } from "@/lib/detectors/text/as-rule";
import { clusterByWords } from "@/lib/detectors/text/cluster";
import { contentWords, LINK, sentences, withNamesApart } from "@/lib/detectors/text/content-words";
import { commonValues, facts, tally } from "@/lib/detectors/text/details";
import { isParticular } from "@/lib/detectors/text/everyday";
import { FOLLOW_UPS, followUpsIn } from "@/lib/detectors/text/follow-ups";
import { code, listed, quoted, shorten } from "@/lib/detectors/text/phrases";
import type { PromptEvent } from "@/lib/logs/transcript/events";
import { groupBy } from "@/lib/platform/utils/collections";
import type { FindingDetail } from "@/lib/detectors/finding";
import { usualWork, workAfter } from "@/lib/detectors/session/turn-work";

const MAX_PER_SESSION = 12;
const MAX_PROMPT_CHARS = 3000;
const SHORT_PROMPT_WORDS = 3;
const MANY_WORDS = 12;
/** A prompt of no more words than this, which asks for a usual step, asks for little else. */
const STEP_WORDS = 5;

const LATER_PROMPTS = 5;
const ASKS_FOR_REPLY =
  /(?<!(?:not|n['’]t|never) )\b(?:reply|respond|comment) (?:to|on|in) (?:the )?(?:discussion|issue|ticket|thread)\b/i;

/** The number of an issue or a pull request. */
const ONE_OFF = /#\d{2}|\b\d{3,}\b/;

/** Its steps are written down already, and a script may well have sent it. */
const NAMES_A_SKILL = /\/SKILL\.md\b/;

/** News for the agent, not a task. */
const REPORTS_BACK = /^I(?:'ve| have)? (?:just )?\w+ed\b|\b(?:try again|retry)\b/i;
const STANDING =
  /^(?:please |and |also )?(?:always|never|do not|don['’]t|make sure|remember)\b|^(?:请)?(?:不要|务必|记得|必须)/i;

/** `answer` is what was done for it. No turn is wasted: starting a command takes one too. */
function requestsIn(
  step: Step<PromptEvent>,
  answer: FindingDetail,
  pasted: string[],
  task?: string,
): Observation[] {
  const { text } = step.event;
  const observe = (key: string, span: string, extra: Partial<FindingDetail>): Observation => ({
    key,
    evidence: cite(step, span),
    candidate: true,
    detail: facts({ prompt: shorten(span, 200), ...extra }),
  });

  if (task) {
    const evidence = citeAround(step, text, LINK);
    return [{ ...observe(task.replaceAll(" ", "-"), text, { task, ...answer }), evidence }];
  }
  const parts = sentences(text);
  const standing = parts.filter(
    (sentence) => STANDING.test(sentence) && sentence.length <= 200 && contentWords(sentence).length >= 2,
  );
  const [first] = standing;
  const words = contentWords(text);
  const brief = words.length <= SHORT_PROMPT_WORDS;
  const substantial =
    (!brief || (words.length >= 2 && !/[?？]/.test(text) && !REPORTS_BACK.test(text))) &&
    (words.length > MANY_WORDS || isParticular(text));
  return [
    ...(substantial && (!first || parts.length > standing.length)
      ? [observe(words.join(" "), text, { ...answer, brief: brief || undefined })]
      : []),
    ...standing
      .filter((sentence) => !pasted.at(-1)?.includes(sentence))
      .slice(0, 2)
      .map((sentence) => observe(contentWords(sentence).join(" "), sentence, { standing: true })),
  ];
}

function detect(session: SessionView): Observation[] {
  const corrections = new Set(findCorrections(session).map(({ step }) => step));
  const { typed, main } = session;
  const skills = main.calls.filter(({ event }) => event.action === "skill" && event.status === "ok");
  const requests: Observation[] = [];
  const followUps: Observation[] = [];
  const phrases: Observation[] = [];
  for (const [position, step] of typed.entries()) {
    const { text } = step.event;
    const end = typed[position + 1]?.index ?? Infinity;
    const steps = followUpsOf(session, step, text, end);
    const pasted = text.length > MAX_PROMPT_CHARS ? [] : closingOrders(text);
    const task = linkTaskOf(text, position === 0);
    const start = typed[position - 1]?.index ?? -1;
    const followsEdits = main.calls.some(
      ({ index, changes }) => changes && index > start && index < step.index,
    );
    followUps.push(...steps, ...pastedLines(main, step, pasted));
    if (followsEdits && steps.length === 0) followUps.push(...handingOver(step, text));
    if (!task && pasted.length === 0 && !corrections.has(step) && phrases.length < MAX_PER_SESSION)
      phrases.push(...stockPhrases(step, text));
    if (requests.length >= MAX_PER_SESSION || corrections.has(step) || text.length > MAX_PROMPT_CHARS)
      continue;
    if (NAMES_A_SKILL.test(text)) continue;
    if (steps.some(({ key }) => FOLLOW_UPS.some(({ id, command }) => id === key && command))) continue;
    const size = contentWords(text).length;
    // A bare step that the session does not bear out is no request of another kind either.
    if (
      steps.length > 0
        ? size <= STEP_WORDS
        : size <= SHORT_PROMPT_WORDS && !task && followUpsIn(text).length > 0
    )
      continue;
    const skill = skills.find(({ index }) => index > step.index && index < end);
    const number = /\/(\d+)\b/.exec(text.match(LINK)?.[0] ?? "")?.[1];
    const later = number ? typed.slice(position, position + LATER_PROMPTS) : [];
    const thenReply = later.some(({ event }) => ASKS_FOR_REPLY.test(event.text)) || undefined;
    const answer = facts({
      skill: skill?.event.subject,
      ...workAfter(session, step, end, number),
      thenReply,
    });
    requests.push(...requestsIn(step, answer, pasted, task));
  }
  return [...followUps, ...phrases, ...questionsOfSkills(session), ...requests.slice(0, MAX_PER_SESSION)];
}

function cluster(keys: string[]): string[][] {
  const links = keys.filter((key) => commandForLink(key));
  const worded = keys.filter((key) => !commandForLink(key));
  return [...clusterByWords(worded, isSameRequest), ...groupBy(links, commandForLink).values()];
}

/** A short prompt is easily a part of a longer one that asks for something else. */
function isSameRequest(shared: number, all: number): boolean {
  return shared === all || (shared >= 3 && shared / all >= 0.6);
}

function isRemark(prompt: string): boolean {
  return /[?？]|^(?:ok(?:ay)?|yes|no|now|great|good|also|and|then)\b|^[\w,]+(?: [\w,]+){0,5}$/i.test(prompt);
}

/** Prompts can each be like a third one in other words, and so ask for different things. */
function shareTheirPoint(prompts: string[]): boolean {
  const [first = [], ...others] = prompts.map(contentWords);
  const shared = first.filter((word) => others.every((words) => words.includes(word)));
  return shared.length >= Math.min(2, first.length);
}

/** A wording with a gap for each word that another one lacks, so that it holds for them all. */
function inCommon(prompt: string, wordings: string[]): string {
  const all = wordings.map(contentWords);
  const isShared = (word: string): boolean =>
    contentWords(word).every((stem) => all.every((words) => words.includes(stem)));
  return prompt
    .replace(LINK, "<link>")
    .replace(/(?<= )[a-z][\w-]*(?=[ ,;.]|$)/gi, (word) => (isShared(word) ? word : "…"))
    .replace(/…(?: …)+/g, "…");
}

function upgradeKey(key: string): string {
  if (key.split(" ").length > STEP_WORDS) return key;
  return FOLLOW_UPS.find(({ oldKey }) => oldKey?.test(key))?.id ?? key;
}

export const repeatedRequest: Detector = {
  id: "repeated-request",
  label: "Repeated request",
  description: "The same instruction, or the same step in any words, is asked for in three or more sessions.",
  category: "skills",
  version: 19,
  exposure: "prompted",
  certainty: 0.7,
  ease: 0.7,
  minSessions: 3,
  yieldsTo: "reported-failure",
  detect,
  overlaps: ["repeated-request", "repeated-correction"],
  cluster,
  upgradeKey: (key) => upgradeKey(withNamesApart(key)),
  advise(pattern) {
    const { details } = pattern;
    if (details.filter(({ step }) => step).length * 2 > details.length) return wordFollowUp(pattern);
    if (details.filter(({ lines }) => lines).length * 2 > details.length) return wordPastedLines(pattern);
    if (details.every(({ phrase }) => phrase)) return wordStockPhrase(pattern);
    if (details.every(({ kind }) => kind === QUESTION)) return wordSettledQuestion(pattern);
    if (details.every(({ endings }) => endings)) return wordHandingOver(pattern);
    const replies = details.filter(({ thenReply }) => thenReply).length;
    const thenReply = replies >= Math.max(2, details.length / 3) || undefined;
    const wordings = tally(details, "prompt").map(([text]) => text);
    const prompt = wordings.find((text) => !ONE_OFF.test(text)) ?? wordings[0] ?? "";
    const tasks = commonValues(details, "task", Infinity);
    // A fix starts with an investigation, so one command serves both.
    const task = tasks.find((one) => one.startsWith("investigate")) ?? tasks[0] ?? "";
    const kinds = new Set(tasks.map((one) => one.replace(/^\w+ /, "")));
    const isMixed = task.startsWith("investigate") && tasks.some((one) => one.startsWith("fix"));
    const asked = isMixed ? task.replace("investigate", "look into or fix") : task;
    const isVague = !task && (isRemark(prompt) || !shareTheirPoint(wordings));
    const [skill, uses] = tally(details, "skill")[0] ?? ["", 0];
    // A skill that already answers nearly every such request leaves nothing to do.
    if (uses >= details.length * 0.8) return null;
    const detail = facts({
      prompt,
      prompts: commonValues(details, "prompt"),
      task,
      thenReply,
      skill: uses > 1 ? skill : undefined,
      ...usualWork(details),
    });
    if (details.every(({ standing }) => standing))
      return {
        title: `Write it down once: ${quoted(prompt, 60)}`,
        seen: `a prompt had to say ${quoted(prompt)}`,
        impact: "Written down, it would hold without being typed.",
        ...(asRule(prompt)
          ? addRule(pattern, prompt)
          : { action: `Add the rule behind ${quoted(prompt)} to ${pattern.instructionFile}.` }),
        detail,
      };
    const calling =
      uses > 1 ? ` It can call the skill ${code(skill)}, which only some of these sessions loaded.` : "";
    const readers = listed(commonValues([detail], "readers").map((command) => code(command)));
    const reading = task && readers ? ` The sessions read it with ${readers}.` : "";
    return {
      title: task
        ? `Add a command to ${asked}`
        : `Make a command of ${quoted(inCommon(prompt, wordings), 80)}`,
      seen: task
        ? `a person asked the agent to ${asked}${kinds.size > 1 ? ", or another link" : ""}`
        : `a person asked for much the same thing: ${quoted(prompt)}`,
      // A command saves little on a few words, and cannot stand for a question or a turn in a conversation.
      certainty: details.every(({ brief }) => brief) || isVague ? 0.45 : undefined,
      // A link and a few words are as short as a command.
      weighs: task ? "light" : undefined,
      impact: `A command would hold the steps and the expected result in one place.${thenReply ? ` In ${replies} of them, the person also asked for a reply to its author.` : ""}`,
      action: `Add a skill or slash command ${task ? `that takes the link and holds the steps to ${task.replace("a linked", "the")}` : `that holds the steps for ${quoted(prompt, 200)}`}, and what to hand back.${thenReply ? " Have it end with the fix and a reply." : ""}${reading}${calling}`,
      detail,
    };
  },
};
