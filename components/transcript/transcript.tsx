import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useCallback, useMemo, useRef, useState } from "react";
import { useApi } from "@/components/hooks/use-api";
import { useUrlChoice } from "@/components/hooks/use-url-state";
import { Notice } from "@/components/ui/notice";
import type { SessionMark } from "@/lib/advice/list-session-marks";
import { groupBy } from "@/lib/core/collections";
import type { ThreadSummary } from "@/lib/sessions/get-session";
import type { SessionSummary } from "@/lib/sessions/session-summary";
import { EventRow } from "./event-row";
import { layOutRows, type Row, threadsAround } from "./rows";
import { SubagentRow } from "./subagent-row";
import { Toolbar } from "./toolbar";
import { useEvents } from "./use-events";
import { useFollowEnd } from "./use-follow-end";
import { usePinnedScroll } from "./use-pinned-scroll";

const ROW_PX = 28;
const INDENT_PX = 22;
const DEEPEST_INDENT = 4;
/** What led to the selected event stays in view above it. */
const LEAD_IN_PX = 112;

function useMarks(sessionId: string): Map<number, SessionMark[]> {
  const { data } = useApi<SessionMark[]>(`/api/sessions/${encodeURIComponent(sessionId)}/marks`);
  return useMemo(() => groupBy(data ?? [], (mark) => mark.event), [data]);
}

interface TranscriptProps {
  session: SessionSummary;
  threads: ThreadSummary[];
  selected: number | null;
}

export function Transcript({ session, threads, selected }: TranscriptProps): ReactNode {
  const [format, setFormat] = useUrlChoice("format", ["formatted", "raw"]);
  const [expanded, setExpanded] = useState(false);
  const [toggled, setToggled] = useState<Record<string, boolean>>({});
  const setOpen = useCallback(
    (key: string, open: boolean) => setToggled((before) => ({ ...before, [key]: open })),
    [],
  );

  // Selecting an event opens it and the subagents around it, also those that the reader had closed.
  const [revealed, setRevealed] = useState<number | null>(null);
  if (selected !== revealed) {
    setRevealed(selected);
    const { [String(selected)]: _closed, ...others } = toggled;
    setToggled({
      ...others,
      ...Object.fromEntries(threadsAround(threads, selected).map((key) => [key, true])),
    });
  }

  const rows = useMemo(
    () => layOutRows(threads, (key) => toggled[key] ?? expanded),
    [threads, toggled, expanded],
  );
  const shown = useMemo(() => rows.flatMap((row) => (row.kind === "event" ? row.number : [])), [rows]);
  const selectedRow = useMemo(() => rows.findIndex(({ key }) => key === String(selected)), [rows, selected]);

  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    estimateSize: () => ROW_PX,
    initialOffset: Math.max(0, selectedRow * ROW_PX - LEAD_IN_PX),
    scrollPaddingStart: LEAD_IN_PX,
    paddingStart: 8,
    paddingEnd: 24,
    overscan: 12,
  });
  const pinHandlers = usePinnedScroll(virtualizer, selectedRow, selected);
  const onScroll = useFollowEnd(virtualizer, session.events);

  const visible = virtualizer.getVirtualItems().flatMap(({ index, start }) => {
    const row = rows[index];
    return row ? { row, index, start } : [];
  });
  const { events, error } = useEvents(
    session.id,
    visible.flatMap(({ row }) => (row.kind === "event" ? row.number : [])),
  );
  const marks = useMarks(session.id);

  function render(row: Row): ReactNode {
    const open = toggled[row.key] ?? (expanded || row.key === String(selected));
    if (row.kind === "subagent")
      return (
        <SubagentRow
          thread={row.thread}
          sessionCostUsd={session.costUsd}
          open={open}
          onToggle={() => setOpen(row.key, !open)}
        />
      );
    const { number } = row;
    return (
      <EventRow
        number={number}
        event={events.get(number)}
        marks={marks.get(number)}
        selected={number === selected}
        open={open}
        raw={format === "raw"}
        folder={session.cwd}
        onOpen={setOpen}
      />
    );
  }

  return (
    <>
      <Toolbar
        eventCount={session.events}
        marked={[...marks.keys()]}
        {...{ shown, selected, expanded, format }}
        onFormat={setFormat}
        onExpand={(all) => {
          setExpanded(all);
          setToggled({});
        }}
      />
      {error && (
        <Notice tone="danger" className="m-4">
          {error.message}
        </Notice>
      )}
      <div
        ref={scroller}
        role="region"
        aria-label="Transcript"
        tabIndex={0}
        className="min-h-0 flex-1 overflow-y-auto pr-2 pl-1 -outline-offset-2 [overflow-anchor:none] sm:pr-5 sm:pl-2"
        onScroll={onScroll}
        {...pinHandlers}
      >
        <div className="relative mx-auto max-w-4xl" style={{ height: virtualizer.getTotalSize() }}>
          {visible.map(({ row, index, start }) => (
            <div
              key={row.key}
              ref={virtualizer.measureElement}
              data-index={index}
              className={row.depth > 0 ? "absolute right-0 border-l-2 border-skills/30" : "absolute right-0"}
              style={{
                top: start,
                left: row.depth && (Math.min(row.depth, DEEPEST_INDENT) + 1.3) * INDENT_PX,
              }}
            >
              {render(row)}
            </div>
          ))}
        </div>
      </div>
    </>
  );
}
