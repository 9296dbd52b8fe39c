import type { UseQueryResult } from "@tanstack/react-query";
import { useEffect, useEffectEvent } from "react";
import { useApi } from "@/components/hooks/use-api";
import { useRefresh } from "@/components/hooks/use-refresh";
import { useViewer } from "@/components/shell/viewer";
import { can } from "@/lib/auth/actor";
import { isActive } from "@/lib/jobs/job-view";
import type { RunSummary, RunView } from "@/lib/runs/types";

const POLL_MS = 350;
const LIST_POLL_MS = 1_500;
const CLOCK_SKEW_MS = 60 * 60_000;

const reloadedAfter = new Set<string>();

/** Follows a run until it ends, then reloads the page's data, which the run may have changed. */
export function useRun(id: string | null): UseQueryResult<RunView> {
  const query = useApi<RunView>(
    `/api/runs/${id}`,
    {},
    {
      enabled: id !== null,
      refetchInterval: ({ state }) => (state.data && isActive(state.data) && !state.error ? POLL_MS : false),
    },
  );
  const { id: seenId, endedAt } = query.data ?? {};
  const onEnded = useEffectEvent(useRefresh());
  useEffect(() => {
    if (!seenId || !endedAt || reloadedAfter.has(seenId)) return;
    reloadedAfter.add(seenId);
    // A quick run can end after the page was drawn and before its first poll, so it is never seen running.
    if (Date.parse(endedAt) > performance.timeOrigin - CLOCK_SKEW_MS) onEnded();
  }, [seenId, endedAt]);
  return query;
}

/** Newest first. */
export function useRuns(filter: {
  agentId?: string;
  threadId?: string;
  kind?: string;
}): UseQueryResult<{ runs: RunSummary[]; total: number }> {
  return useApi<{ runs: RunSummary[]; total: number }>("/api/runs", filter, {
    refetchInterval: ({ state }) => (state.data?.runs.some(isActive) ? LIST_POLL_MS : false),
  });
}

/** Whether the viewer may cancel or delete a run: their own, or as an admin anyone's. */
export function useCanManage(run: RunSummary | undefined): boolean {
  const viewer = useViewer();
  return can(viewer, run?.actorId === viewer.id ? "runs:write" : "settings:manage");
}
