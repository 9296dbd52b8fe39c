import type { Tx } from "@/lib/db/client";

/** Deletes the stored project advice that names or quotes these sessions. Call it when they are deleted. */
export async function forgetSessions(tx: Tx, sessionIds: string[]): Promise<void> {
  const gone = new Set(sessionIds);
  const namesOne = (json: string): boolean =>
    [...json.matchAll(/"sessionId":"([^"]+)"/g)].some(([, id = ""]) => gone.has(id));
  const reports = await tx.adviceReport.findMany({
    where: { sessionId: null, itemCount: { gt: 0 } },
    select: { id: true, content: true },
  });
  const ids = reports.filter(({ content }) => namesOne(content)).map(({ id }) => id);
  await tx.adviceReport.deleteMany({ where: { id: { in: ids } } });
  await tx.adviceDigest.deleteMany();
}
