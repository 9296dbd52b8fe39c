import { plausibleName } from "@/lib/ingest/parts/plausible";
import type { SessionEvent } from "@/lib/transcript/events";
import { type PricedRequest, totalNanos } from "@/lib/transcript/requests";
import type { Thread, Transcript } from "@/lib/transcript/transcript";

export type Use = {
  kind: "agent" | "skill" | "command";
  name: string;
  uses: number;
  failures: number;
  costNanos: number;
};

const costOf = (requests: PricedRequest[]): number =>
  requests.reduce((sum, { cost }) => sum + totalNanos(cost), 0);
const isFailure = (event: SessionEvent): boolean => event.kind === "tool" && event.status === "failed";

/** From an event to the next prompt. */
function restOfTurn({ events, requests }: Thread, start: number): Pick<Use, "failures" | "costNanos"> {
  let end = start + 1;
  while (end < events.length && events[end]?.kind !== "prompt") end++;
  return {
    failures: events.slice(start, end).filter(isFailure).length,
    costNanos: costOf(requests.filter(({ position }) => position > start && position < end)),
  };
}

/** How often a session used each subagent type, skill and slash command, and what followed. */
export function usesOf({ main, subagents }: Transcript): Use[] {
  const found = new Map<string, Use>();
  function count(
    kind: Use["kind"],
    given: string,
    { failures, costNanos }: Pick<Use, "failures" | "costNanos">,
  ): void {
    const name = plausibleName(given);
    const use = found.get(`${kind} ${name}`) ?? { kind, name, uses: 0, failures: 0, costNanos: 0 };
    found.set(`${kind} ${name}`, {
      ...use,
      uses: use.uses + 1,
      failures: use.failures + failures,
      costNanos: use.costNanos + costNanos,
    });
  }

  for (const thread of [main, ...subagents])
    thread.events.forEach((event, index) => {
      if (event.kind === "prompt" && event.command)
        count("command", event.command, restOfTurn(thread, index));
      if (event.kind !== "tool" || !event.subject) return;
      if (event.action === "skill") count("skill", event.subject, restOfTurn(thread, index));
      if (event.action !== "agent") return;
      const child = subagents.find(
        ({ sourceId, parentCallKey }) => sourceId === event.childThread || parentCallKey === event.key,
      );
      count("agent", event.subject, {
        failures: Number(isFailure(event)),
        costNanos: costOf(child?.requests ?? []),
      });
    });
  return [...found.values()];
}
