import { IS } from "@/lib/sessions/outline";
import { contextSize, type PricedRequest, totalNanos } from "@/lib/transcript/requests";
import { NO_USAGE, QUARTER_MS, type UsageSums } from "@/lib/usage/sums";
import type { ThreadLayout } from "./lay-out";
import { compareText } from "./ownership";

/** A longer pause is not time spent on the session. */
const MAX_ACTIVE_GAP_MS = 5 * 60_000;

export interface Activity {
  startedAt: number;
  endedAt: number;
  activeSeconds: number;
  events: number;
  prompts: number;
  toolCalls: number;
  failedToolCalls: number;
}

export type Slice = UsageSums & { quarter: number; model: string };

export function activityOf(main: ThreadLayout, threads: ThreadLayout[]): Activity {
  const events = threads.flatMap((thread) => thread.events);
  const dated = [...events, ...threads.flatMap(({ requests }) => requests)].filter(({ at }) => at !== null);
  const times = new Float64Array(dated.map(({ at }) => at ?? 0)).sort();
  const count = (flag: number): number => events.reduce((sum, { flags }) => sum + (flags & flag ? 1 : 0), 0);
  const activeMs = times.reduce((sum, time, index) => {
    const gap = time - (times[index - 1] ?? time);
    return gap <= MAX_ACTIVE_GAP_MS ? sum + gap : sum;
  }, 0);

  // A fork's stated start may be that of the history that it copied.
  const stated = main.copiedFrom === undefined ? main.facts.startedAt : undefined;
  const earliest = Math.min(stated ?? Infinity, times[0] ?? Infinity);
  const startedAt = Number.isFinite(earliest) ? earliest : main.head.seenAt;
  return {
    startedAt,
    endedAt: times.at(-1) ?? Math.max(startedAt, main.head.seenAt),
    activeSeconds: Math.round(activeMs / 1000),
    events: events.length,
    prompts: count(IS.humanPrompt),
    toolCalls: count(IS.call),
    failedToolCalls: count(IS.failed),
  };
}

function addRequest(sums: UsageSums, { usage, cost }: PricedRequest): UsageSums {
  sums.requestCount++;
  if (!cost && contextSize(usage) + usage.output > 0) sums.unpricedRequests++;
  sums.inputTokens += usage.input;
  sums.outputTokens += usage.output;
  sums.cacheReadTokens += usage.cacheRead;
  sums.cacheWriteTokens += usage.cacheWrite5m + usage.cacheWrite1h;
  sums.costNanos += totalNanos(cost);
  return sums;
}

export function sumRequests(requests: PricedRequest[]): UsageSums {
  return requests.reduce(addRequest, { ...NO_USAGE });
}

/** A request with no time counts at the session's start. */
export function sliceRequests(requests: PricedRequest[], startedAt: number): Slice[] {
  const slices = new Map<string, Slice>();
  for (const request of requests) {
    const quarter = Math.floor((request.at ?? startedAt) / QUARTER_MS);
    const key = `${quarter} ${request.model}`;
    const slice = slices.get(key) ?? { quarter, model: request.model, ...NO_USAGE };
    slices.set(key, slice);
    addRequest(slice, request);
  }
  return [...slices.values()];
}

export function mostUsedModel(slices: Slice[]): string | null {
  const counts = new Map<string, number>();
  for (const { model, requestCount } of slices)
    if (model) counts.set(model, (counts.get(model) ?? 0) + requestCount);
  return [...counts].sort(([a, countA], [b, countB]) => countB - countA || compareText(a, b))[0]?.[0] ?? null;
}
