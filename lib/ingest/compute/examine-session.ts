import { messageOf } from "@/lib/core/errors";
import { formatCount } from "@/lib/core/format";
import type { PriceBook } from "@/lib/core/prices/price-book";
import { examine } from "@/lib/detectors";
import type { Examination } from "@/lib/detectors/finding";
import { MAX_EXAMINED_EVENTS } from "@/lib/ingest/limits";
import { priceRequests } from "@/lib/sessions/stored";
import type { SessionEvent } from "@/lib/transcript/events";
import type { Thread, Transcript } from "@/lib/transcript/transcript";
import type { ThreadLayout } from "./lay-out";
import { type Use, usesOf } from "./uses";

const PARTLY_EXAMINED = `It was imported whole, but only its first ${formatCount(MAX_EXAMINED_EVENTS)} events were examined for findings.`;

export interface Examined {
  examination: Examination;
  uses: Use[];
  problem?: string;
}

/** A thread as far as its `events` go. */
export function threadOf(layout: ThreadLayout, events: SessionEvent[], book: PriceBook): Thread {
  const { facts, sourceId, firstNumber, requests } = layout;
  const isWhole = events.length === layout.events.length;
  const reached = isWhole ? requests : requests.filter(({ position }) => position < events.length);
  return Object.assign({ sourceId, firstNumber, events, requests: priceRequests(reached, book) }, facts);
}

/** A fault in one detector must not keep a session out. A pushed session may have `stated` its findings. */
export function examineSession(transcript: Transcript, eventCount: number, stated?: Examination): Examined {
  const uses = usesOf(transcript);
  if (stated) return { examination: stated, uses };
  try {
    const problem = eventCount > MAX_EXAMINED_EVENTS ? PARTLY_EXAMINED : undefined;
    return { examination: examine(transcript), uses, problem };
  } catch (error) {
    const problem = `It was imported without findings, because a detector failed (${messageOf(error)}).`;
    return { examination: { findings: [], detectorVersions: {}, exposures: [] }, uses, problem };
  }
}
