import { CANDIDATE } from "@/lib/detectors/session/findings";
import { isWithheld } from "@/lib/detectors/typed-text";
import type { Session, Tx } from "@/lib/platform/db/client";
import { sha256 } from "@/lib/platform/os/ids";
import { nanosToUsd } from "@/lib/platform/pricing/requests";
import { formatUsd, plural } from "@/lib/platform/utils/format";
import { callOutcomes, knownFailures } from "@/lib/sessions/store/call-counts";
import { toItemWaste } from "./build-items";
import { disabledDetectors } from "./disabled-detectors";
import { timesOf } from "./item-text";
import { withoutEchoes } from "./one-cause";
import { byCategory, compareItems, isNegligible, weightOf, withRanks } from "./ranking";
import { coverageNotes, wasteAndFirstStep } from "./report-text";
import { type StoredFinding, toStoredFinding } from "./stored-finding";
import { type Advice, type Item, MODEL_DETECTOR } from "./types";
import { usualCheckOf, wordItem } from "./wording";

/** Sessions of the project that are searched for its usual check. */
const RECENT_SESSIONS = 200;

function toItem(session: Session, finding: StoredFinding, usualCheck: string | null): Item | null {
  const { detector, occurrences, signature, waste } = finding;
  const worded = wordItem({
    findings: [finding],
    detector,
    occurrences,
    usualCheck,
    sources: [session.source],
    frequency: null,
  });
  const tokens =
    session.inputTokens + session.outputTokens + session.cacheReadTokens + session.cacheWriteTokens;
  if (!worded || isNegligible(worded, waste, { nanos: Number(session.costNanos), tokens: Number(tokens) }))
    return null;
  const startedAt = session.startedAt.toISOString();
  return {
    id: sha256(`${session.id} ${signature}`).slice(0, 12),
    rank: 0,
    severity: worded.certainty < 0.5 ? "low" : finding.severity,
    ...worded.words,
    sessionCount: 1,
    sessionTotal: 1,
    peopleCount: 1,
    frequency: timesOf(occurrences),
    occurrences,
    lastSeenAt: startedAt,
    stopped: false,
    setAside: null,
    waste: toItemWaste(waste),
    weight: weightOf(worded, { sessions: 1, total: 1, waste, stopped: false }),
    signatures: [signature],
    sessions: [{ id: session.id, title: session.title, startedAt }],
    evidence: finding.evidence.map((cited) => ({ sessionId: session.id, ...cited })),
  };
}

function summaryOf(session: Session, items: Item[]): string {
  const outcomes = callOutcomes(session);
  const failed = outcomes && ` (${outcomes})`;
  const cost = session.costNanos > 0 ? `, ${formatUsd(nanosToUsd(session.costNanos))}` : "";
  const totals = `${plural(session.prompts, "prompt")}, ${plural(session.toolCalls, "tool call")}${failed}${cost}`;
  if (items.length === 0) return `${totals}. The detectors found nothing to change.`;
  return `${totals}. ${plural(items.length, "problem")} found${wasteAndFirstStep(items)}`;
}

/** `withModel` adds a model's stored findings, and lists apart those that it dismissed. */
export async function buildSessionAdvice(
  db: Tx,
  session: Session,
  { withModel = false } = {},
): Promise<Advice> {
  const disabled = await disabledDetectors.read(db);
  const rows = await db.finding.findMany({
    where: {
      sessionId: session.id,
      detector: { notIn: withModel ? disabled : [...disabled, MODEL_DETECTOR] },
    },
  });
  const dismissals = withModel
    ? await db.findingDismissal.findMany({ where: { sessionId: session.id } })
    : [];
  const recent = await db.session.findMany({
    where: { projectId: session.projectId },
    select: { exposures: true },
    orderBy: { startedAt: "desc" },
    take: RECENT_SESSIONS,
  });

  const usualCheck = usualCheckOf([session, ...recent]);
  const problems = rows
    .map(toStoredFinding)
    .filter((finding) => !finding.detail[CANDIDATE] && !isWithheld(finding));
  const found = withoutEchoes(problems.flatMap((finding) => toItem(session, finding, usualCheck) ?? [])).sort(
    compareItems,
  );
  const reasons = new Map(dismissals.map(({ signature, reason }) => [signature, reason]));
  const items = withRanks(found.filter(({ signatures: [signature = ""] }) => !reasons.has(signature)));
  const gaps = {
    unexamined: Number(session.detectorVersions === "{}"),
    withoutResults: Number(knownFailures(session) === null),
    unpriced: session.unpricedRequests,
    underReported: Number(session.outputIsFloor || session.usageGap !== null),
  };
  const notes = coverageNotes({ gaps, disabled }, 1);
  return {
    summary: summaryOf(session, items),
    rationale:
      items.length > 0
        ? "Each item quotes the events in which it was seen. Waste is estimated from the requests involved, and counted once where findings overlap. What matters only when it repeats across sessions is in the project's advice."
        : "The detectors look for failures with a lasting cause, wrong paths, blocked calls, unchecked edits and wasted context. What matters only when it repeats across sessions is in the project's advice.",
    categories: byCategory(items),
    coverage: { sessions: 1, examined: 1 - gaps.unexamined, notes },
    model: null,
    dismissed: found.flatMap(({ title, signatures: [signature = ""] }) => {
      const reason = reasons.get(signature);
      return reason === undefined ? [] : [{ signature, title, reason }];
    }),
  };
}
