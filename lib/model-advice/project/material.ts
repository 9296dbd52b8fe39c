import { buildProjectAdvice } from "@/lib/advice/build-project-advice";
import { disabledDetectors } from "@/lib/advice/disabled-detectors";
import { type StoredFinding, toStoredFinding } from "@/lib/advice/stored-finding";
import { type AdviceWindow, type Item, MODEL_DETECTOR, rankedItems } from "@/lib/advice/types";
import { boundsOf } from "@/lib/advice/window";
import { maskSecrets } from "@/lib/core/mask/secrets";
import type { Db, Tx } from "@/lib/db/client";
import { detectorById } from "@/lib/detectors";
import { CANDIDATE } from "@/lib/detectors/session/findings";
import { excerpt } from "../session/session-text";
import type { Block } from "./blocks";

export interface StoredSession {
  id: string;
  witnessId: string;
  startedAt: Date;
  hasEvents: boolean;
  analysis: { summary: string; thinned: boolean } | null;
  /** Without those that the model dismissed. */
  findings: StoredFinding[];
}

/** What is stored about a window. The project pass sees nothing else, and no transcript. */
export interface ProjectMaterial {
  /** Oldest first. */
  sessions: StoredSession[];
  /** What code already finds to recur, by rank. */
  items: Item[];
}

async function loadSessions(db: Tx, projectId: string, window: AdviceWindow): Promise<StoredSession[]> {
  const session = { projectId, startedAt: boundsOf(window) };
  const rows = await db.session.findMany({
    where: session,
    select: { id: true, witnessId: true, startedAt: true, hasTranscript: true, events: true },
    orderBy: [{ startedAt: "asc" }, { id: "asc" }],
  });
  const sessions = new Map(
    rows.map(({ hasTranscript, events, ...row }): [string, StoredSession] => [
      row.id,
      { ...row, hasEvents: hasTranscript && events > 0, analysis: null, findings: [] },
    ]),
  );
  for (const { sessionId, summary, thinned } of await db.sessionAnalysis.findMany({ where: { session } }))
    Object.assign(sessions.get(sessionId) ?? {}, { analysis: { summary, thinned } });

  const dismissals = await db.findingDismissal.findMany({ where: { session } });
  const dismissed = new Set(dismissals.map(({ sessionId, signature }) => `${sessionId} ${signature}`));
  const detector = { notIn: await disabledDetectors.read(db) };
  for (const row of await db.finding.findMany({
    where: { session, detector },
    orderBy: { signature: "asc" },
  }))
    if (!dismissed.has(`${row.sessionId} ${row.signature}`))
      sessions.get(row.sessionId)?.findings.push(toStoredFinding(row));
  return [...sessions.values()];
}

export async function loadMaterial(
  db: Db,
  projectId: string,
  window: AdviceWindow,
): Promise<ProjectMaterial> {
  const advice = await buildProjectAdvice(db, projectId, window, { withModel: true });
  return {
    sessions: await loadSessions(db, projectId, window),
    items: [...rankedItems(advice), ...advice.more],
  };
}

export function plain(text: unknown, length: number): string {
  return excerpt(maskSecrets(String(text)), length);
}

/** A detector's label would overstate what was seen only once. */
const ONCE: Record<string, string> = {
  "repeated-request": "The person asked",
  "repeated-correction": "The person said",
  "repeated-denial": "The person refused a call",
  "recurring-failure": "A call failed",
};

/** Null for a finding that code groups well by itself, or that is mostly noise on its own. */
function describeFinding({ detector: id, detail, evidence }: StoredFinding): string | null {
  const quote = `“${plain(evidence[0]?.quote ?? "", 200)}”`;
  if (id === MODEL_DETECTOR)
    return `${plain(detail.why, 900)} Quote: ${quote} Proposed: ${plain(detail.action, 500)}`;
  const detector = detectorById(id);
  if (!detector || detector.generic || (detail[CANDIDATE] && detector.certainty < 0.5)) return null;
  const [subject] = [detail.path, detail.command, detail.commands].flat().filter(Boolean);
  return `${ONCE[id] ?? detector.label}${subject ? ` (\`${plain(subject, 80)}\`)` : ""}: ${quote}`;
}

/** One block for each session that has something to say beyond the detectors' recurring items. */
export function sessionBlocks({ sessions, items }: ProjectMaterial): Map<StoredSession, Block> {
  const covered = new Set(items.flatMap(({ signatures }) => signatures));
  const numbers = new Map<string, number>();
  const blocks = new Map<StoredSession, Block>();
  let count = 0;
  for (const [index, session] of sessions.entries()) {
    const origin = numbers.get(session.witnessId);
    if (origin === undefined) numbers.set(session.witnessId, index + 1);
    const lines = session.findings.flatMap((finding) => {
      const { category, severity, signature, detector } = finding;
      const text = detector !== MODEL_DETECTOR && covered.has(signature) ? null : describeFinding(finding);
      return text ? [{ id: `F${++count}`, category, severity, text, signatures: [signature] }] : [];
    });
    const fork = origin === undefined ? "" : `, not independent of session ${origin}`;
    const summary = session.analysis ? `: ${plain(session.analysis.summary, 400)}` : "";
    const heading = `Session ${index + 1} (${session.startedAt.toISOString().slice(0, 10)}${fork})${summary}`;
    if (lines.length > 0) blocks.set(session, { heading, lines });
  }
  return blocks;
}

/** Counts the independent sessions that show any of some signatures. */
export function witnessCounter(sessions: StoredSession[]): (signatures: string[]) => number {
  const witnesses = new Map<string, string[]>();
  for (const { witnessId, findings } of sessions)
    for (const { signature } of findings) {
      const list = witnesses.get(signature) ?? [];
      witnesses.set(signature, list);
      list.push(witnessId);
    }
  return (signatures) => new Set(signatures.flatMap((signature) => witnesses.get(signature) ?? [])).size;
}
