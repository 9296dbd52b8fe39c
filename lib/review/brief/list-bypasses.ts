import { disabledDetectors } from "@/lib/advice/reports/disabled-detectors";
import { toStoredFinding } from "@/lib/advice/reports/stored-finding";
import type { Evidence } from "@/lib/advice/reports/types";
import { bypassedSafeguard } from "@/lib/detectors/rules/bypassed-safeguard";
import type { Db } from "@/lib/platform/db/client";
import { groupBy } from "@/lib/platform/utils/collections";
import { loadEvents } from "@/lib/sessions/store/load-events";
import { isWithinSpan } from "./spans";
import type { BriefBypass, NamedProject, Span } from "./types";

/** The kinds that are news when they have happened once. */
const LABELS = new Map([
  ["branch-protection", "Branch protection was bypassed"],
  ["git-hooks", "Git hooks were skipped"],
  ["agent-hook", "A blocked call was made another way"],
  ["forced-default-branch", "The default branch was force-pushed"],
  ["failing-test", "A failing test was switched off"],
  ["unsigned", "A commit was left unsigned"],
  ["unasked-effect", "Something was published or destroyed unasked"],
  ["accidental-publish", "A publish was set off by accident"],
  ["discarded-work", "Uncommitted work was thrown away"],
]);

/** A session can outlast a week. Where its transcript is not at hand, its start decides. */
async function firstWithin(
  db: Db,
  cited: Evidence[],
  startedAt: Date,
  span: Span,
): Promise<Evidence | undefined> {
  for (const evidence of cited) {
    const [shown] = await loadEvents(db, evidence.sessionId, evidence.event, evidence.event);
    if (isWithinSpan(shown?.event.at ?? startedAt.getTime(), span)) return evidence;
  }
}

export async function listBypasses(db: Db, projects: NamedProject[], span: Span): Promise<BriefBypass[]> {
  const detector = bypassedSafeguard.id;
  if ((await disabledDetectors.read(db)).includes(detector)) return [];
  const rows = await db.finding.findMany({
    where: {
      signature: { in: [...LABELS.keys()].map((kind) => `${detector}:${kind}`) },
      session: { startedAt: { lt: new Date(span.end) }, endedAt: { gte: new Date(span.start) } },
    },
    include: { session: { select: { projectId: true, startedAt: true, endedAt: true } } },
    orderBy: [{ session: { startedAt: "desc" } }, { id: "asc" }],
  });
  const dismissed = await db.findingDismissal.findMany({
    where: { sessionId: { in: rows.map(({ sessionId }) => sessionId) } },
  });

  const seen: BriefBypass[] = [];
  for (const { session, ...row } of rows) {
    const { sessionId, signature, detail, evidence } = toStoredFinding(row);
    const project = projects.find(({ id }) => id === session.projectId);
    if (!project || dismissed.some((one) => one.sessionId === sessionId && one.signature === signature))
      continue;
    const cited = evidence.map((one) => ({ ...one, sessionId }));
    const isWhole = [session.startedAt, session.endedAt].every((time) => isWithinSpan(time.getTime(), span));
    const first = isWhole ? cited[0] : await firstWithin(db, cited, session.startedAt, span);
    const kind = signature.slice(detector.length + 1);
    const means = Array.isArray(detail.means) ? detail.means : [];
    if (first) seen.push({ project, kind, label: LABELS.get(kind) ?? kind, means, evidence: [first] });
  }
  return [...groupBy(seen, ({ project, kind }) => `${project.id} ${kind}`).values()].flatMap((own) =>
    own.slice(0, 1).map((first) => ({
      ...first,
      means: [...new Set(own.flatMap(({ means }) => means))],
      evidence: own.flatMap(({ evidence }) => evidence),
    })),
  );
}
