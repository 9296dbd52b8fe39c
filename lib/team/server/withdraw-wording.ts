import { z } from "zod";
import { resolveItemIds } from "@/lib/advice/reports/item-identity";
import { toStoredFinding } from "@/lib/advice/reports/stored-finding";
import { finishDeletions } from "@/lib/data/delete/finish-deletions";
import { stopReadingJobs } from "@/lib/data/delete/purge-jobs";
import { noteUnfinished } from "@/lib/data/delete/unfinished";
import { shownTexts } from "@/lib/detectors/shown-texts";
import { defineUseCase } from "@/lib/platform/auth/use-case";
import { changeSessions } from "@/lib/platform/db/sql-prisma";
import { DebriefError } from "@/lib/platform/utils/errors";
import { afterProjectsChanged } from "@/lib/review/inbox/after-change";
import { itemIdSchema } from "@/lib/review/inbox/find-item";
import { recordEvent } from "@/lib/review/inbox/history";
import { mergedProjectIds } from "@/lib/sessions/projects/merged-project-ids";
import type { Sharing } from "@/lib/team/protocol/wording";
import { sharedFindings } from "./list-wordings";
import { requireMember } from "./require-member";
import { rewriteHeld } from "./typed/held-findings";
import { removeCopies } from "./typed/remove-copies";
import { typedFacts, withholdFinding } from "./typed/withhold";

/** Takes back what the caller shared for an item, with every copy that the server made of it. */
export const withdrawWording = defineUseCase({
  permission: "sessions:withdraw",
  input: z.object({ id: itemIdSchema }),
  async run({ db, actor }, { id }): Promise<Sharing> {
    const itemId = (await resolveItemIds(db, [id])).get(id) ?? id;
    const rows = (await sharedFindings(db, requireMember(actor))).filter((row) => row.itemId === itemId);
    const projectId = rows[0]?.projectId;
    if (!projectId)
      throw new DebriefError(
        "not-found",
        `You have shared no wording for an item "${id}"; see debrief pushed share.`,
      );
    const findings = rows.map(toStoredFinding);
    const signatures = new Set(findings.map(({ signature }) => signature));

    await changeSessions(db, async (tx, sql) => {
      await noteUnfinished(tx, {});
      await stopReadingJobs(
        tx,
        findings.map(({ sessionId }) => sessionId),
      );
      for (const { sessionId, signature } of findings)
        await rewriteHeld(tx, sql, sessionId, (examination) => ({
          ...examination,
          findings: examination.findings.map((one) =>
            one.signature === signature ? withholdFinding(one, () => signature) : one,
          ),
        }));
      const others = await tx.finding.findMany({ where: { session: { projectId } } });
      await removeCopies(tx, await mergedProjectIds(tx, projectId), {
        wordings: findings.flatMap(typedFacts),
        quotes: findings.flatMap(shownTexts),
        kept: others.map(toStoredFinding).flatMap(shownTexts),
        replaced: (signature) => (signatures.has(signature) ? signature : undefined),
      });
      if (await tx.inboxItem.count({ where: { id: itemId } }))
        await recordEvent(tx, actor, itemId, { kind: "unworded", summary: "withdrew their wording" });
    });
    await afterProjectsChanged(db, [projectId]);
    await finishDeletions(db);
    return { itemId, shared: false };
  },
});
