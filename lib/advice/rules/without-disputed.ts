// A line for a usual step orders nothing that the same report has doubts about.
import { opposesRule } from "@/lib/advice/checkout/find-lines";
import type { Item } from "@/lib/advice/reports/types";
import { contentWords } from "@/lib/detectors/text/content-words";

const USES_SKILL = / Use the `([^`]+)` skill if you have it\./;
const OPENS_PULL_REQUEST = / When the work is done, open a pull request[^.]*\./;
const REFUSES = /\b(?:no|not|never|skip|stop|without)\b|n['’]t\b|不要|不用/i;

const isRefusal = ({ detector, stopped, evidence }: Item): boolean =>
  detector === "repeated-denial" ||
  (detector === "repeated-correction" && !stopped && evidence.some(({ quote }) => REFUSES.test(quote)));

/** It names the skill, or in half of its sessions it follows the request and is on the same subject. */
function refusesSkill(refusal: Item, request: Item, skill: string): boolean {
  if (refusal.evidence.some(({ quote }) => quote.includes(skill))) return true;
  const after = refusal.evidence.filter(({ sessionId, event, quote }) =>
    request.evidence.some(
      (asked) =>
        asked.sessionId === sessionId &&
        asked.event < event &&
        contentWords(asked.quote).some((word) => contentWords(quote).includes(word)),
    ),
  );
  return refusal.sessionCount > 1 && after.length > 0 && after.length * 2 >= refusal.evidence.length;
}

function without(item: Item, sentence: RegExp): Item {
  return {
    ...item,
    rule: item.rule?.replace(sentence, "") ?? null,
    action: item.action.replace(sentence, ""),
  };
}

export function withoutDisputed(items: Item[]): Item[] {
  const refusals = items.filter(isRefusal);
  const isUndecided = items.some(({ detail }) => /pull request/.test(String(detail.endings)));
  return items.map((found) => {
    if (found.detector !== "repeated-request" || !found.detail.step || !found.rule) return found;
    const opposes = opposesRule(found.detail);
    const opposite = refusals.find(({ rule, sessionCount }) => sessionCount > 1 && rule && opposes(rule));
    if (opposite)
      return {
        ...found,
        why: `${found.why} But people have also asked for the opposite: “${opposite.rule}”`,
        setAside: found.setAside ?? "uncertain",
        detail: { ...found.detail, mayBeMeant: true },
      };
    const skill = USES_SKILL.exec(found.rule)?.[1];
    const isRefused = skill && refusals.some((refusal) => refusesSkill(refusal, found, skill));
    const item = isRefused ? without(found, USES_SKILL) : found;
    if (!isUndecided || !OPENS_PULL_REQUEST.test(found.rule)) return item;
    return without(item, OPENS_PULL_REQUEST);
  });
}
