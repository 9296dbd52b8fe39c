import type { Detector, Observation } from "@/lib/detectors/detector";
import { findCorrections } from "@/lib/detectors/session/corrections";
import { cite, wastedTurn } from "@/lib/detectors/session/evidence";
import { preferencesOf, wordPreference } from "@/lib/detectors/session/preferences";
import { takesUpProposal } from "@/lib/detectors/session/proposals";
import { sequelOf, withSaved } from "@/lib/detectors/session/saved-corrections";
import type { SessionView } from "@/lib/detectors/session/view";
import { asRule, rightWayAfter } from "@/lib/detectors/text/as-rule";
import { clusterByWords } from "@/lib/detectors/text/cluster";
import { contentWords, withNamesApart } from "@/lib/detectors/text/content-words";
import { isForGood } from "@/lib/detectors/text/corrections";
import { commonValues, facts, tally } from "@/lib/detectors/text/details";
import { quoted, shorten } from "@/lib/detectors/text/phrases";
import { eventText } from "@/lib/logs/transcript/events";

/** A word of the key of a correction that was given as a lasting rule. */
const FOR_GOOD = "!";
/** In a longer prompt, "never" is likely to specify the feature at hand, and not how the agent is to work. */
const MAX_ORDER_CHARS = 160;

function detect(session: SessionView): Observation[] {
  const corrections = findCorrections(session)
    .filter(({ step, text }) => !takesUpProposal(session, step, text))
    .map(({ step, text }) => ({
      step,
      text,
      key: [...contentWords(text), ...(isForGood(text) ? [FOR_GOOD] : [])].join(" "),
    }));
  const clusters = clusterByWords([...new Set(corrections.map(({ key }) => key))]);
  const leaders = new Map(clusters.flatMap((keys) => keys.map((key) => [key, keys[0]])));
  return corrections.map(({ step, text, key }) => ({
    key: leaders.get(key) ?? key,
    evidence: cite(step, eventText(step.event).includes(text) ? text : undefined),
    charges: wastedTurn(step),
    severity: "medium",
    candidate: true,
    detail: facts({
      correction: shorten(text, 200),
      rightWay: rightWayAfter(text, eventText(step.event)),
      isOrder:
        (isForGood(text) &&
          (step.event.kind === "prompt" ? step.event.text : text).length <= MAX_ORDER_CHARS) ||
        undefined,
    }),
  }));
}

export const repeatedCorrection: Detector = {
  id: "repeated-correction",
  label: "Repeated correction",
  description:
    "A person corrects the agent in much the same words, or about the same thing, again and again.",
  category: "context",
  version: 16,
  exposure: "prompted",
  certainty: 0.85,
  ease: 1,
  yieldsTo: "repeated-denial",
  overlaps: ["repeated-request", "repeated-correction"],
  countsOnce: (key) => key.endsWith(` ${FOR_GOOD}`),
  detect: (session) => withSaved(session, [...detect(session), ...preferencesOf(session)]),
  cluster: clusterByWords,
  upgradeKey: withNamesApart,
  advise(pattern) {
    const preference = wordPreference(pattern);
    if (preference) return preference;
    const { details, instructionFile } = pattern;
    const texts = tally(details, "correction").map(([text]) => text);
    const correction = texts.find(asRule) ?? texts[0] ?? "";
    const rightWay = details.find((detail) => detail.correction === correction && detail.rightWay)?.rightWay;
    const said = asRule(correction);
    const rule = said && rightWay ? `${said} ${String(rightWay)}` : said;
    const isOrder = (rule !== undefined && details.some((detail) => detail.isOrder)) || undefined;
    // Two remarks that give no rule may be chance, and leave the fix unknown.
    const isUnsure = !rule && details.length < 3;
    return {
      weighs: isOrder && "order",
      title: rule
        ? `Write it down once: ${quoted(rule, 60)}`
        : `Write down the rule behind ${quoted(correction, 60)}`,
      seen: `a person had to tell the agent, with words like ${quoted(correction)}`,
      ...sequelOf(pattern),
      action: rule
        ? `Add to ${instructionFile}: “${rule}”`
        : `Add the rule behind ${quoted(correction)} to ${instructionFile}.`,
      rule,
      certainty: isUnsure ? 0.55 : undefined,
      detail: facts({
        correction,
        corrections: commonValues(details, "correction"),
        isOrder,
      }),
    };
  },
};
