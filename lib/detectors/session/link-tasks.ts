// Prompts that hand the agent a link to an issue, a pull request or the like.
import { contentWords, LINK } from "../text/content-words";

const LINK_KINDS: [string, RegExp][] = [
  ["pull request", /\/(?:pull|merge_requests)\/\d/],
  ["discussion", /\/discussions\/\d/],
  ["issue", /\/issues?\/[\w-]*\d|\/browse\/[A-Z]+-\d/],
  ["CI run", /\/actions\/runs\/|\/pipelines\/\d/],
];
/** Other services name their things in the same way, as in `/tickets/12`. */
const NUMBERED = /\/([a-z]{3,15})s\/\d+\b/;
const LINK_VERBS: [string, RegExp][] = [
  ["review", /\breview\b(?! (?:comments?|feedback))|审查|评审/i],
  [
    "investigate",
    /\b(?:investigate|analy[sz]e|triage|look into|thoughts on|why (?:is|did|does))\b|分析|调查/i,
  ],
  ["fix", /^(?![^]*\?)[^]*\b(?:fix|resolve|implement|address(?! (?:\w+ )?(?:feedback|comments)))\b|修复/i],
];

/** Somebody else's report. Whatever few words open a session with one, the agent is to look into it. */
const REPORT = /^(?:issue|discussion|ticket)$/;
const FEW_WORDS = 8;

/** "Investigate <link to an issue>" is one request, whichever issue it is and whatever is said about it. */
export function linkTaskOf(text: string, opensSession: boolean): string | undefined {
  const links = text.match(LINK)?.join(" ") ?? "";
  const kind = LINK_KINDS.find(([, pattern]) => pattern.test(links))?.[0] ?? NUMBERED.exec(links)?.[1];
  if (!kind) return undefined;
  const words = text.replace(LINK, " ").slice(0, 300);
  const isHandedOver = opensSession && REPORT.test(kind) && contentWords(words).length <= FEW_WORDS;
  const verb =
    LINK_VERBS.find(([, pattern]) => pattern.test(words))?.[0] ?? (isHandedOver ? "investigate" : undefined);
  return verb && `${verb} a linked ${kind}`;
}

/** One command can take any report of a problem, and others a change or a run of CI. */
export function commandForLink(key: string): string | undefined {
  const [, verb, kind = ""] = /^(\w+)-a-linked-(.*)/.exec(key) ?? [];
  if (!verb) return undefined;
  if (/^(?:pull-request|CI-run)$/.test(kind)) return `${verb} change`;
  return verb === "review" ? verb : "report";
}
