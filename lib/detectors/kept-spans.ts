import type { ToolEvent } from "@/lib/transcript/events";
import { findCause } from "./failures/causes";
import { MISSING_PATH } from "./failures/missing-path";
import { SANDBOX_NAMED } from "./failures/problem";

/** Offsets into a call's output; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** The spans of a long output that trimming must keep, in order and without overlap. */
export function keptSpans({ action, status, output, subject }: ToolEvent): Span[] {
  const statusMayBeHidden = action === "shell" && /[|;&\n]/.test(subject);
  if (status !== "failed" && !statusMayBeHidden) return [];

  const cause = findCause(output);
  const lines = [MISSING_PATH, SANDBOX_NAMED].flatMap((pattern) => {
    const match = pattern.exec(output);
    return match ? [{ start: match.index, line: match[0] }] : [];
  });
  // Every span starts a line, so two of them either share their start or do not touch.
  const ends = new Map<number, number>();
  for (const { start, line } of cause ? [cause, ...lines] : lines)
    ends.set(start, Math.max(ends.get(start) ?? 0, start + line.length));
  return [...ends].map(([start, end]) => ({ start, end })).sort((a, b) => a.start - b.start);
}
