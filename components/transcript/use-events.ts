import { useQueries } from "@tanstack/react-query";
import { fetchJson, withQuery } from "@/components/hooks/fetch-json";
import { apiKey } from "@/components/hooks/use-api";
import type { OutputOf } from "@/lib/auth/verb";
import type { readEvents } from "@/lib/sessions/read-events";
import type { SessionEvent } from "@/lib/transcript/events";

const PAGE_SIZE = 100;

/** Loads the pages that hold the given events. */
export function useEvents(
  sessionId: string,
  numbers: number[],
): { events: Map<number, SessionEvent>; error: Error | undefined } {
  const path = `/api/sessions/${encodeURIComponent(sessionId)}/events`;
  const starts = new Set(numbers.map((number) => number - ((number - 1) % PAGE_SIZE)));
  const pages = useQueries({
    queries: [...starts].map((from) => ({
      queryKey: apiKey(path, { from }),
      queryFn: ({ signal }: { signal: AbortSignal }) =>
        fetchJson<OutputOf<typeof readEvents>>(withQuery(path, { from, limit: PAGE_SIZE }), { signal }),
      gcTime: 60_000,
    })),
  });
  return {
    events: new Map(
      pages.flatMap(({ data }) => data?.events.map(({ number, event }) => [number, event] as const) ?? []),
    ),
    error: pages.find(({ error }) => error)?.error ?? undefined,
  };
}
