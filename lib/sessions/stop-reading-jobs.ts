import type { Tx } from "@/lib/db/client";
import { failRunningJobs } from "@/lib/jobs/fail-running-jobs";
import { mergedProjectIds } from "@/lib/projects/merged-project-ids";
import { adviceWatchesOf } from "@/lib/watches/target";

const REASON = "A session that the job was reading has been deleted; start it again.";

/** Call it first in a deletion: a job that has read these sessions would otherwise store their words afterwards. */
export async function stopReadingJobs(tx: Tx, sessionIds: string[]): Promise<void> {
  if ((await tx.job.count({ where: { status: "running" } })) === 0) return;
  const ids = [...sessionIds];
  const projects = await tx.session.groupBy({ by: ["projectId"], where: { id: { in: sessionIds } } });
  for (const { projectId } of projects) {
    const projectIds = await mergedProjectIds(tx, projectId);
    const items = await tx.inboxItem.findMany({ where: { projectId }, select: { id: true } });
    const watches = await tx.watch.findMany({ where: adviceWatchesOf(projectIds), select: { id: true } });
    ids.push(...projectIds, ...[...items, ...watches].map(({ id }) => id));
  }
  await failRunningJobs(tx, ids, REASON);
}
