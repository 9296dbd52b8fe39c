import type { Tx } from "@/lib/db/client";
import { ended } from "./lease";

/** Ends the running jobs whose input names one of these ids. They lose their lease, so they store nothing more. */
export async function failRunningJobs(tx: Tx, ids: string[], error: string): Promise<void> {
  const running = await tx.job.findMany({ where: { status: "running" }, select: { id: true, input: true } });
  const naming = running.filter(({ input }) => ids.some((id) => input.includes(JSON.stringify(id))));
  if (naming.length === 0) return;
  await tx.job.updateMany({
    where: { id: { in: naming.map(({ id }) => id) }, status: "running" },
    data: { ...ended("failed"), error },
  });
}
