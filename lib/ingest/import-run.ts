import { column, insertRows, type SqlConnection } from "@/lib/db/sql";
import type { DatabaseTarget } from "@/lib/db/target";
import { regroup } from "@/lib/projects/regroup";
import { type SessionChange, writeSessions } from "./compute/write-session";
import { STEP_BYTES } from "./limits";
import type { FoundLog } from "./logs/discover";
import type { LogOutcome } from "./logs/read-log";
import { writeLog } from "./logs/write-log";
import { fileClaims } from "./parts/claims";
import { type Progress, writeProgress } from "./progress";
import { inlineLane, type Lane, startWorkers, type Workers } from "./workers";

const LOGS_PER_TASK = 64;
const SESSIONS_PER_TASK = 48;
/** Less work than this is done before a thread would have started. */
const THREADED_BYTES = 24 * 1024 * 1024;
const THREADED_SESSIONS = 300;
/** Shorter imports, such as the watcher's, are not worth showing. */
const SHOW_PROGRESS_AFTER_MS = 500;

export interface RunOptions {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** A session with more bytes of events gets its totals now and its findings at the next full import. */
  examineUpTo?: number;
  /** How many bytes of a log are read between two commits. */
  stepBytes?: number;
}

/** A log, and how many of its bytes are still to be counted as done. */
export interface PendingLog extends FoundLog {
  unread: number;
}

/** One import's writer: it hands tasks to the workers and stores their results, one transaction at a time. */
export class ImportRun {
  readonly progress: Progress = { files: 0, filesDone: 0, bytes: 0, bytesDone: 0, sessions: 0 };
  readonly changes = new Map<string, SessionChange["change"]>();
  readonly projectIds = new Set<string>();
  readonly problems = new Map<string, string>();
  badLines = 0;

  private readonly startedAt = Date.now();
  private showsProgress = false;
  private workers?: Workers;
  private lastWrite: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly target: DatabaseTarget,
    private readonly sql: SqlConnection,
    private readonly options: RunOptions,
  ) {}

  async readLogs(logs: PendingLog[]): Promise<void> {
    const queue = [...logs];
    const budget = this.options.stepBytes ?? STEP_BYTES;
    await this.inLanes(this.progress.bytes > THREADED_BYTES, async (lane) => {
      const batch: PendingLog[] = [];
      for (let bytes = 0; bytes < budget / 2 && batch.length < LOGS_PER_TASK && queue.length > 0;) {
        batch.push(...queue.splice(0, 1));
        bytes += batch.at(-1)?.unread ?? 0;
      }
      if (batch.length === 0) return false;
      const outcomes = await lane("readLogs", { logs: batch, budget });
      queue.unshift(...(await this.write(() => this.storeSteps(batch, outcomes))));
      return true;
    });
  }

  /** Works until the queue of stale sessions is empty. */
  async computeSessions(): Promise<void> {
    const { examineUpTo = Infinity } = this.options;
    for (;;) {
      while ((await this.sql.all("SELECT id FROM PendingClaims LIMIT 1")).length > 0)
        await this.write(() => fileClaims(this.sql));
      const queue = await column<string>(this.sql, "SELECT id FROM StaleSession");
      if (queue.length === 0) return;
      await this.inLanes(queue.length > THREADED_SESSIONS, async (lane, lanes) => {
        const ids = queue.splice(0, Math.min(SESSIONS_PER_TASK, Math.ceil(queue.length / lanes)));
        if (ids.length === 0) return false;
        const results = await lane("computeSessions", { ids, examineUpTo });
        await this.write(async () => {
          for (const change of await writeSessions(this.sql, results)) this.note(change);
        });
        for (const { id, session } of results.map(({ computed }) => computed))
          if (session?.examined?.problem) this.problems.set(`session ${id}`, session.examined.problem);
        return true;
      });
    }
  }

  async finish(): Promise<void> {
    await this.workers?.stop();
    if (this.showsProgress) await Promise.allSettled([this.sql.write(() => writeProgress(this.sql, null))]);
  }

  /** Gives the logs that must be read further. */
  private async storeSteps(batch: PendingLog[], outcomes: LogOutcome[]): Promise<PendingLog[]> {
    const unfinished = batch.slice(outcomes.length);
    let mustRegroup = false;
    for (const [index, { write, problem, reachedEnd, bytes, badLines }] of outcomes.entries()) {
      const log = batch[index];
      if (!log) continue;
      const { stored, newFolders } = write
        ? await writeLog(this.sql, write)
        : { stored: true, newFolders: false };
      mustRegroup ||= newFolders;
      if (!stored || !reachedEnd) unfinished.push(log);
      if (!stored) continue;
      const done = reachedEnd ? log.unread : Math.min(log.unread, bytes);
      log.unread -= done;
      this.progress.bytesDone += done;
      this.progress.filesDone += Number(reachedEnd);
      this.badLines += badLines;
      if (problem) this.problems.set(log.path, problem);
    }
    if (mustRegroup) for (const id of await regroup(this.sql)) this.projectIds.add(id);
    return unfinished;
  }

  private note({ id, change, projectIds }: SessionChange): void {
    for (const projectId of projectIds) this.projectIds.add(projectId);
    if (change === "removed") this.changes.delete(id);
    else if (!this.changes.has(id)) this.changes.set(id, change);
    this.progress.sessions = this.changes.size;
  }

  private write<Result>(work: () => Promise<Result>): Promise<Result> {
    const written = this.lastWrite.then(async () => {
      const result = await this.sql.write(async () => {
        const known = this.projectIds.size;
        const outcome = await work();
        const changed = [...this.projectIds].slice(known).map((id) => ({ id }));
        await insertRows(this.sql, "StaleProject", changed, "ON CONFLICT DO NOTHING");
        this.showsProgress ||= Date.now() - this.startedAt > SHOW_PROGRESS_AFTER_MS;
        if (this.showsProgress) await writeProgress(this.sql, this.progress);
        return outcome;
      });
      this.options.onProgress?.(this.progress);
      return result;
    });
    return (this.lastWrite = written);
  }

  /** Repeats `step` in every lane until it finds no more to do. A failure ends all lanes before it is thrown. */
  private async inLanes(
    isLarge: boolean,
    step: (lane: Lane, lanes: number) => Promise<boolean>,
  ): Promise<void> {
    if (isLarge) this.workers ??= startWorkers(this.target);
    const lanes = this.workers?.lanes ?? [inlineLane(this.sql)];
    const failures: unknown[] = [];
    await Promise.all(
      lanes.map(async (lane) => {
        try {
          do this.options.signal?.throwIfAborted();
          while (failures.length === 0 && (await step(lane, lanes.length)));
        } catch (error) {
          failures.push(error);
        }
      }),
    );
    if (failures.length > 0) throw failures[0];
  }
}
