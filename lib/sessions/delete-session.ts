import { z } from "zod";
import { forgetSessions } from "@/lib/advice/forget-sessions";
import { LOCAL_ACTOR, requirePermission } from "@/lib/auth/actor";
import { recordAudit } from "@/lib/auth/audit";
import { verb } from "@/lib/auth/verb";
import { changeSessions } from "@/lib/db/sql-prisma";
import { recompute } from "@/lib/ingest/run-import";
import { forgetTraces } from "@/lib/push/forget-traces";
import { burySessions } from "./bury-sessions";
import { resolveSession } from "./resolve-session";
import { stopReadingJobs } from "./stop-reading-jobs";

/** For good. Its log stays where it is, and a fork that copied from it now owns those copies. */
export const deleteSession = verb({
  permission: "sessions:write",
  input: z.object({ id: z.string().max(300) }),
  async run({ db, actor }, input): Promise<{ id: string; projectId: string }> {
    const { id, projectId, ownerId } = await resolveSession(db, input.id);
    if (ownerId !== actor.id) requirePermission(actor, "projects:manage");
    await changeSessions(db, async (tx, sql) => {
      await (ownerId === LOCAL_ACTOR.id ? stopReadingJobs(tx, [id]) : forgetTraces(tx, sql, [id]));
      await burySessions(sql, [id]);
      await forgetSessions(tx, [id]);
      await recordAudit(tx, actor, { action: "session.delete", target: id });
    });
    await recompute(db, [projectId]);
    return { id, projectId };
  },
});
