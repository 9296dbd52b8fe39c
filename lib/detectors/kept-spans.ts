import type { ToolEvent } from "@/lib/transcript/events";

/** Offsets into a call's output; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** The spans of a long output that trimming must keep, in order and without overlap. */
export function keptSpans(_event: ToolEvent): Span[] {
  return [];
}
