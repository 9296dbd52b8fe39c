import type { Detector, Pattern, Wording } from "./detector";
import { findCacheBreaks } from "./find-cache-breaks";
import { citeRequest } from "./session/evidence";
import { commonest, facts, median } from "./text/details";
import { aboutTokens, code, counted } from "./text/phrases";

function duration(minutes: number): string {
  if (minutes < 120) return counted(Math.round(minutes), "minute");
  return minutes < 2880
    ? counted(Math.round(minutes / 60), "hour")
    : counted(Math.round(minutes / 1440), "day");
}

function wordCause(
  { details }: Pattern,
  cause: string,
  size: string,
): Pick<Wording, "title" | "seen" | "action" | "certainty"> {
  const lifetime = duration(median(details, "lifetimeMinutes"));
  if (cause === "idle")
    return {
      title: `Compact or start afresh around breaks of over ${lifetime}`,
      seen: `a pause of about ${duration(median(details, "idleMinutes"))} outlasted the cache, and about ${size} were paid for afresh`,
      action: `Make it a convention to compact a large session before a break of more than ${lifetime}, or to go on afterwards in a new session from a short note.`,
    };
  if (cause === "model-switch")
    return {
      title: "Change model between sessions, not within one",
      seen: `a switch from ${code(commonest(details, "fromModel"))} to ${code(commonest(details, "toModel"))} left the cache behind, and about ${size} were paid for afresh`,
      action:
        "Set the project's default model, and give work for another model to a subagent or a new session.",
    };
  if (cause === "resume")
    return {
      title: "Start from a note rather than resuming large sessions",
      seen: `resuming rebuilt the cache, and about ${size} were paid for afresh`,
      action:
        "Make it a convention to end a large session with a short hand-over note, and to start the next from that.",
    };
  return {
    title: "Find what resets the prompt cache",
    seen: `about ${size} missed the cache with no pause, resume or model switch to explain it`,
    action:
      "Fix the tools, MCP servers and mode before a session starts, since changing them resets the cache. If none changed at these events, the misses are the provider's or the gateway's.",
    certainty: 0.4,
  };
}

export const cacheBreak: Detector = {
  id: "cache-break",
  label: "Cache break",
  description: "A large context is paid for afresh because the prompt cache was lost.",
  category: "cost",
  version: 1,
  exposure: "metered",
  certainty: 0.85,
  ease: 0.4,
  generic: true,
  detect: ({ threads }) =>
    threads.flatMap((view) =>
      findCacheBreaks(view.thread).map(
        ({ request, previous, cause, tokens, nanos, idleMinutes, lifetimeMinutes }) => ({
          key: cause,
          evidence: citeRequest(view, request),
          charges: [{ kind: "premium", request, tokens, nanos }],
          detail: facts({
            cause,
            tokens,
            ...(cause === "idle" && { idleMinutes: Math.round(idleMinutes), lifetimeMinutes }),
            ...(cause === "model-switch" && { fromModel: previous.model, toModel: request.model }),
          }),
        }),
      ),
    ),
  advise(pattern) {
    const cause = commonest(pattern.details, "cause");
    const tokens = median(pattern.details, "tokens");
    return {
      ...wordCause(pattern, cause, aboutTokens(tokens)),
      impact: "Tokens that miss the cache cost several times as much as those read from it.",
      fixOwner: "person",
      manual: true,
      detail: { cause, tokens },
    };
  },
};
