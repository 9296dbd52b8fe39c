"use client";

import { useQueryClient } from "@tanstack/react-query";
import { usePathname } from "next/navigation";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { useApi } from "@/components/hooks/use-api";
import { isLeaving } from "@/components/hooks/use-leaving-action";
import { useRefresh } from "@/components/hooks/use-refresh";
import { useViewer } from "@/components/shell/viewer";
import { Progress } from "@/components/ui/progress";
import { formatBytes, plural } from "@/lib/core/format";
import type { ImportProgress } from "@/lib/ingest/get-import-progress";

const PATH = "/api/import/progress";
const POLL_MS = { local: 500, team: 5_000 };
/** Pages are redrawn less often while a long import wants the processor. */
const BUSY_REFRESH_MS = 4_000;
const SHOWS_SESSIONS = /^\/($|projects|sessions|sources|inbox|settings\/prices)/;

/** Redraws the page when sessions change. The shell calls it once. */
export function useLiveSessions(): void {
  const refetchInterval = POLL_MS[useViewer().role === "local" ? "local" : "team"];
  const progress = useApi<ImportProgress>(PATH, {}, { refetchInterval }).data;
  const pathname = usePathname();
  const queries = useQueryClient();
  const refresh = useRefresh();
  const shown = useRef<{ version: string; at: number }>(null);

  const follow = useEffectEvent(({ changedAt, running }: ImportProgress) => {
    const latest = { version: `${changedAt} ${running}`, at: Date.now() };
    const before = (shown.current ??= { ...latest, at: 0 });
    if (latest.version === before.version || (running && latest.at - before.at < BUSY_REFRESH_MS)) return;
    shown.current = latest;
    if (SHOWS_SESSIONS.test(pathname) && !isLeaving(queries, pathname)) refresh();
  });
  useEffect(() => {
    if (progress) follow(progress);
  }, [progress]);
}

export function useImportProgress(): ImportProgress | undefined {
  return useApi<ImportProgress>(PATH).data;
}

export function ImportStatus({ className }: { className?: string }): ReactNode {
  const progress = useImportProgress();
  if (!progress?.running) return null;
  const { bytes, bytesDone, sessions } = progress;
  return (
    <div className={className}>
      <div className="mb-1.5 flex justify-between gap-2 text-xs">
        <span className="font-medium">Importing logs</span>
        <span className="text-muted">{plural(sessions, "session")}</span>
      </div>
      <Progress label="Import" share={bytes > 0 ? bytesDone / bytes : null} />
      <p className="mt-1.5 text-xs text-muted">
        {formatBytes(bytesDone)} of {formatBytes(bytes)}
      </p>
    </div>
  );
}
