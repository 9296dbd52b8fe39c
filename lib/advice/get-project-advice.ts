import { z } from "zod";
import { verb } from "@/lib/auth/verb";
import { resolveProject } from "@/lib/projects/resolve-project";
import { decidedStatuses } from "@/lib/review/decided-statuses";
import { buildProjectAdvice } from "./build-project-advice";
import { projectTarget, viewReports } from "./reports";
import { windowInput, windowOf } from "./window";

/** A window's stored advice with its history. Without a date, the window is that of the latest session. */
export const getProjectAdvice = verb({
  permission: "data:read",
  input: windowInput.extend({ id: z.string().min(1), report: z.string().optional() }),
  async run({ db }, { id, report, ...period }) {
    const { id: projectId } = await resolveProject(db, id);
    const latest = await db.session.findFirst({
      where: { projectId },
      select: { startedAt: true },
      orderBy: { startedAt: "desc" },
    });
    const window = windowOf(period, latest?.startedAt);
    const view = await viewReports(db, await projectTarget(db, projectId, window), report, (commit) =>
      buildProjectAdvice(db, projectId, window, { commit }),
    );
    return { ...view, statuses: await decidedStatuses(db, [projectId]) };
  },
});
