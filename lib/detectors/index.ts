import { totalNanos } from "@/lib/transcript/requests";
import type { Transcript } from "@/lib/transcript/transcript";
import { cacheBreak } from "./cache-break";
import { carriedContext } from "./carried-context";
import { compactionMidTask } from "./compaction-mid-task";
import type { Detector } from "./detector";
import type { Examination } from "./finding";
import { hookBlock } from "./hook-block";
import { hugeOutput } from "./huge-output";
import { idleRequests } from "./idle-requests";
import { openingContext } from "./opening-context";
import { reReading } from "./re-reading";
import { recurringFailure } from "./recurring-failure";
import { rediscovery } from "./rediscovery";
import { repeatedCorrection } from "./repeated-correction";
import { repeatedDenial } from "./repeated-denial";
import { repeatedProcedure } from "./repeated-procedure";
import { repeatedRequest } from "./repeated-request";
import { reportedFailure } from "./reported-failure";
import { retryLoop } from "./retry-loop";
import { sandboxFriction } from "./sandbox-friction";
import { exposuresOf } from "./session/exposures";
import { toFindings } from "./session/findings";
import { Ledger } from "./session/ledger";
import { viewSession } from "./session/view";
import { subagentCost } from "./subagent-cost";
import { uncheckedEdits } from "./unchecked-edits";
import { wrongPath } from "./wrong-path";

/** Where findings overlap, the waste goes to the earlier detector, so the more specific ones come first. */
export const DETECTORS: readonly Detector[] = [
  recurringFailure,
  wrongPath,
  sandboxFriction,
  hookBlock,
  retryLoop,
  reportedFailure,
  repeatedCorrection,
  repeatedDenial,
  repeatedRequest,
  uncheckedEdits,
  repeatedProcedure,
  cacheBreak,
  idleRequests,
  reReading,
  compactionMidTask,
  rediscovery,
  hugeOutput,
  subagentCost,
  openingContext,
  carriedContext,
];

export const DETECTOR_VERSIONS: Record<string, number> = Object.fromEntries(
  DETECTORS.map(({ id, version }) => [id, version]),
);

const BY_ID = new Map(DETECTORS.map((detector) => [detector.id, detector]));

export function detectorById(id: string): Detector | undefined {
  return BY_ID.get(id);
}

export function examine(transcript: Transcript): Examination {
  const session = viewSession(transcript);
  const ledger = new Ledger();
  const spentNanos = session.threads
    .flatMap(({ thread }) => thread.requests)
    .reduce((sum, { cost }) => sum + totalNanos(cost), 0);
  return {
    findings: DETECTORS.flatMap((detector) =>
      toFindings(detector, detector.detect(session), ledger, spentNanos),
    ),
    detectorVersions: DETECTOR_VERSIONS,
    exposures: exposuresOf(session),
  };
}
