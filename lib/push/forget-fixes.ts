import { toStoredFinding } from "@/lib/advice/stored-finding";
import { SYSTEM_ACTOR } from "@/lib/auth/actor";
import type { Tx } from "@/lib/db/client";
import { shownTexts } from "@/lib/detectors/shown-texts";
import { addedLines } from "@/lib/fixes/fix-file";
import { recordEvent } from "@/lib/review/history";
import { eventNumbers } from "@/lib/sessions/event-numbers";
import { loadEvents } from "@/lib/sessions/load-events";
import { eventText } from "@/lib/transcript/events";
import { lostPhraseTest, type Repeats } from "./lost-phrases";

export async function dropFixes(tx: Tx, itemId: string, repeats: Repeats): Promise<void> {
  for (const { id, summary, files } of await tx.fix.findMany({
    where: { itemId },
    include: { files: true },
  })) {
    if (![summary, ...files.flatMap((file) => [file.path, ...addedLines(file)])].some(repeats)) continue;
    await tx.fix.delete({ where: { id } });
    const event = { kind: "discarded", summary: "removed a fix that quoted a deleted session" };
    await recordEvent(tx, SYSTEM_ACTOR, itemId, event);
  }
}

async function citedTexts(tx: Tx, sessionId: string, keys: string[]): Promise<string[]> {
  const texts: string[] = [];
  for (const number of (await eventNumbers(tx, sessionId, keys)).values())
    for (const { event } of await loadEvents(tx, sessionId, number, number)) texts.push(eventText(event));
  return texts;
}

/** A command is drafted from a whole prompt, which holds more than any finding shows. */
export async function dropCopiedPrompts(tx: Tx, sessionIds: string[]): Promise<void> {
  const items = await tx.inboxItem.findMany({
    where: { detector: "repeated-request", fixes: { some: {} } },
    select: { id: true, projectId: true },
  });
  for (const { id: itemId, projectId } of items) {
    const owned = await tx.adviceSignature.findMany({ where: { itemId } });
    const rows = await tx.finding.findMany({
      where: { signature: { in: owned.map(({ signature }) => signature) }, session: { projectId } },
    });
    if (!rows.some(({ sessionId }) => sessionIds.includes(sessionId))) continue;
    const findings = rows.map(toStoredFinding);
    const gone: string[] = [];
    const kept = findings.flatMap(shownTexts);
    for (const { sessionId, evidence } of findings) {
      const keys = evidence.map(({ eventKey }) => eventKey);
      (sessionIds.includes(sessionId) ? gone : kept).push(...(await citedTexts(tx, sessionId, keys)));
    }
    await dropFixes(tx, itemId, lostPhraseTest(gone, kept));
  }
}
