// A flag that the project or a tool tells the agent to use is their decision.
import { wentThrough } from "@/lib/logs/transcript/results";
import type { Call, SessionView } from "../session/view";

const AGENT_FILE =
  /(?:^|\/)(?:AGENTS|CLAUDE|GEMINI|SKILL)(?:\.local)?\.md$|\.claude\/(?:commands|agents|rules)\//i;
const FORBIDS = /\b(?:not|never|no|avoid|without|unless|forbid\w*|block\w*)\b(?!-)|n['’]t\b|禁止|不要/i;

function orders(text: string, flag: string): boolean {
  if (!text.includes(flag)) return false;
  return text.split(/\n|(?<=\.) /).some((sentence) => sentence.includes(flag) && !FORBIDS.test(sentence));
}

/** Whether the instructions, a skill, a command or a prompt that a tool wrote gave this flag before the call. */
export function isOrdered({ main, calls }: SessionView, call: Call, flag: string): boolean {
  const isEarlier = (at: number | null): boolean => (at ?? 0) <= (call.event.at ?? Infinity);
  const loaded = (main.thread.openingContext ?? []).map(({ text = "" }) => text);
  const told = main.steps.flatMap(({ event }) =>
    (event.kind === "prompt" || (event.kind === "notice" && event.topic === "injected")) &&
    isEarlier(event.at)
      ? event.text
      : [],
  );
  const read = calls.flatMap(({ event, reads }) =>
    wentThrough(event) &&
    isEarlier(event.at) &&
    (event.action === "skill" || reads.some((path) => AGENT_FILE.test(path)))
      ? event.output
      : [],
  );
  return [...loaded, ...told, ...read].some((text) => orders(text, flag));
}
