import { z } from "zod";
import { verb } from "@/lib/auth/verb";
import { resolveProject } from "@/lib/projects/resolve-project";
import { decidedStatuses } from "@/lib/review/decided-statuses";
import { viewProjectReports } from "./project-reports";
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
    const view = await viewProjectReports(db, projectId, windowOf(period, latest?.startedAt), report);
    return { ...view, statuses: await decidedStatuses(db, [projectId]) };
  },
});
