import { forgetSessions } from "@/lib/advice/forget-sessions";
import type { Tx } from "@/lib/db/client";
import type { Sql } from "@/lib/db/sql";
import type { Finding } from "@/lib/detectors/finding";
import { forgetTraces } from "./forget-traces";

/** For a session that is about to become findings only: removes all that was drawn from its transcript. */
export async function forgetTranscript(tx: Tx, sql: Sql, id: string, staying: Finding[]): Promise<void> {
  await forgetTraces(
    tx,
    sql,
    [id],
    staying.map(({ signature }) => signature),
  );
  await forgetSessions(tx, [id]);
  await tx.session.delete({ where: { id }, select: { id: true } });
}
