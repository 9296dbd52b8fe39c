import { projectPath } from "@/lib/detectors/text/paths";
import type { Transcript } from "@/lib/logs/transcript/transcript";
import type { Db } from "@/lib/platform/db/client";
import { insertRows, upsertRow } from "@/lib/platform/db/sql";
import { changeSessions } from "@/lib/platform/db/sql-prisma";
import { sha256 } from "@/lib/platform/os/ids";
import { maskSecrets } from "@/lib/platform/secrets/secrets";
import { groupBy, sum } from "@/lib/platform/utils/collections";
import { isDebriefError } from "@/lib/platform/utils/errors";
import { fitsAnyPath } from "@/lib/repository/rules/checks/wildcard";
import type { CheckedRule } from "@/lib/repository/rules/judge/judge";
import { judgeSession, type LoggedOccasion } from "@/lib/repository/rules/judge/judge-session";
import { loadTranscript } from "@/lib/sessions/store/load-transcript";
import { type GuideRule, readingFinder } from "./readings";
import { recordedNote, type SessionFiles } from "./session-files";
import type { Counts, StoredOccasion } from "./types";

/** Raise it when rules are found or judged differently: all sessions are then judged again. */
export const RULES_VERSION = 10;

const SESSIONS_PER_WRITE = 25;

export interface Assignment {
  session: SessionFiles;
  /** `within` is that of the rule's file, which the client loads only once it touches such a path. */
  rules: (CheckedRule & { within?: string[]; onceRead?: GuideRule })[];
  /** Each is a rule's id and an event's key, with a space between. */
  dismissed: string[];
}

interface Judged {
  assignment: Assignment;
  occasions: Map<string, StoredOccasion[]>;
  nanosPerToken: number;
}

export function hashOfAssignment({ session, rules, dismissed }: Assignment): string {
  const paths = session.files.map(({ path }) => path);
  return sha256(JSON.stringify([RULES_VERSION, session.changedAt, session.root, paths, rules, dismissed]));
}

/** A session that was deleted meanwhile has none. */
export function loadIfPresent(db: Db, sessionId: string): Promise<Transcript | undefined> {
  return loadTranscript(db, sessionId).catch((error: unknown) =>
    isDebriefError(error) && error.code === "not-found" ? undefined : Promise.reject(error),
  );
}

function maskedOnce(): (text: string) => string {
  const known = new Map<string, string>();
  return (text) => {
    const masked = known.get(text) ?? maskSecrets(text);
    known.set(text, masked);
    return masked;
  };
}

/** An occasion's detail can quote a command, and with it a secret. */
export function asStored(
  { eventKey, event, at, followed, detail }: LoggedOccasion,
  dismissed = false,
  mask: (text: string) => string = maskSecrets,
): StoredOccasion {
  return { eventKey, event, at, followed, detail: mask(detail), dismissed };
}

/** Instructions stand at the start of the context, so each request reads them from the cache if it read anything. */
function costOfOneToken({ main }: Transcript): number {
  const rates = main.requests.map(({ usage, rates: rate, purpose }) => {
    if (!rate || purpose) return 0;
    if (usage.cacheRead > 0) return rate.cacheRead;
    if (usage.cacheWrite1h > 0) return rate.cacheWrite1h;
    return usage.cacheWrite5m > 0 ? rate.cacheWrite5m : rate.input;
  });
  return sum(rates);
}

function touchedPaths({ main, subagents, root }: Transcript): string[] {
  const calls = [main, ...subagents].flatMap(({ events }) => events.filter((event) => event.kind === "tool"));
  const paths = calls.flatMap(({ path, edits = [] }) =>
    [path ?? [], ...edits.map((edit) => edit.path)].flat(),
  );
  return [...new Set([main.cwd ?? "", ...paths])].map((path) => projectPath(path, root));
}

function judge(assignment: Assignment, transcript: Transcript): Judged {
  const touched = assignment.rules.some(({ within }) => within) ? touchedPaths(transcript) : [];
  const readingsOf = readingFinder(transcript);
  const readings = new Map(
    assignment.rules.map(({ id, onceRead }) => [id, onceRead && readingsOf(onceRead)]),
  );
  const rules = assignment.rules.filter(
    ({ id, within }) =>
      readings.get(id)?.length !== 0 && (!within || touched.some((path) => fitsAnyPath(within, path))),
  );
  const wasKnown = ({ ruleId, event }: LoggedOccasion): boolean =>
    readings.get(ruleId)?.some(({ from, until }) => from < event && event < until) ?? true;
  const found = groupBy(judgeSession(rules, transcript).filter(wasKnown), ({ ruleId }) => ruleId);
  // Masking is slow, and many rules say the same of one event.
  const mask = maskedOnce();
  const stored = (id: string): StoredOccasion[] =>
    (found.get(id) ?? []).map((occasion) =>
      asStored(occasion, assignment.dismissed.includes(`${id} ${occasion.eventKey}`), mask),
    );
  return {
    assignment,
    occasions: new Map(rules.map(({ id }) => [id, stored(id)])),
    nanosPerToken: costOfOneToken(transcript),
  };
}

function countsOf(occasions: Judged["occasions"]): Counts {
  const counts: Counts = {};
  for (const [id, all] of occasions) {
    const counted = all.filter(({ dismissed }) => !dismissed);
    const followed = counted.filter((occasion) => occasion.followed).length;
    counts[id] = [followed, counted.length - followed];
  }
  return counts;
}

function write(db: Db, batch: Judged[]): Promise<void> {
  return changeSessions(db, async (tx, sql) => {
    const ids = batch.map(({ assignment }) => assignment.session.id);
    const present = await tx.session.findMany({ where: { id: { in: ids } }, select: { id: true } });
    await sql.run("DELETE FROM RuleResult WHERE sessionId IN ?", ids);
    for (const { assignment, occasions, nanosPerToken } of batch) {
      const { session } = assignment;
      if (!present.some(({ id }) => id === session.id)) continue;
      await upsertRow(sql, "RuleSession", ["sessionId"], {
        sessionId: session.id,
        inputHash: hashOfAssignment(assignment),
        recorded: recordedNote(session),
        counts: JSON.stringify(countsOf(occasions)),
        files: JSON.stringify(session.files.filter(({ within }) => !within).map(({ path }) => path)),
        nanosPerToken,
      });
      const rows = [...occasions].filter(([, all]) => all.length > 0);
      await insertRows(
        sql,
        "RuleResult",
        rows.map(([ruleId, all]) => ({ sessionId: session.id, ruleId, occasions: JSON.stringify(all) })),
      );
    }
  });
}

/** Judges stored sessions, so their logs are not needed. */
export async function judgeAndStore(db: Db, assignments: Assignment[]): Promise<void> {
  for (let first = 0; first < assignments.length; first += SESSIONS_PER_WRITE) {
    const batch: Judged[] = [];
    for (const assignment of assignments.slice(first, first + SESSIONS_PER_WRITE)) {
      const transcript = await loadIfPresent(db, assignment.session.id);
      if (transcript) batch.push(judge(assignment, transcript));
    }
    await write(db, batch);
  }
}
