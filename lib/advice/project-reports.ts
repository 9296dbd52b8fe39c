import type { Db } from "@/lib/db/client";
import type { OptionalWrite } from "@/lib/db/optional-writes";
import { buildProjectAdvice } from "./build-project-advice";
import { detectorsDigest } from "./digest";
import { currentReport, projectTarget, type Report, type ReportView, viewReports } from "./reports";
import type { AdviceWindow, ProjectAdvice } from "./types";

/** Advice over all time takes longest, but the last import has usually worked it out already. */
async function detectorsAdvice(
  db: Db,
  projectId: string,
  window: AdviceWindow,
  basis: string,
  commit?: OptionalWrite,
): Promise<ProjectAdvice> {
  const digest = window.scope === "all" ? await detectorsDigest(db, projectId, basis) : undefined;
  return digest?.advice ?? buildProjectAdvice(db, projectId, window, { commit });
}

/** The detectors' report on a window as it is now. */
export async function currentProjectReport(
  db: Db,
  projectId: string,
  window: AdviceWindow,
): Promise<Report<ProjectAdvice>> {
  const target = await projectTarget(db, projectId, window);
  return currentReport(db, target, () => detectorsAdvice(db, projectId, window, target.basis));
}

/** While an import is changing a project, a first look at all of it shows what the import before found. */
export async function viewProjectReports(
  db: Db,
  projectId: string,
  window: AdviceWindow,
  id: string | undefined,
): Promise<ReportView<ProjectAdvice>> {
  const target = await projectTarget(db, projectId, window);
  return viewReports(
    db,
    target,
    id,
    (commit) => detectorsAdvice(db, projectId, window, target.basis, commit),
    async () =>
      window.scope === "all" && (await db.staleProject.findUnique({ where: { id: projectId } }))
        ? detectorsDigest(db, projectId, { not: target.basis })
        : undefined,
  );
}
