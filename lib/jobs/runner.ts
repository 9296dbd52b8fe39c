import PQueue from "p-queue";
import type { Context } from "@/lib/auth/verb";
import { DAY_MS } from "@/lib/core/days";
import { isDebriefError, messageOf } from "@/lib/core/errors";
import type { Db } from "@/lib/db/client";
import type { StopService } from "@/lib/system/service";
import { attemptJob } from "./attempt";
import type { JobDefinition } from "./define-job";
import { claimJob, ended, type HeldJob, INTERRUPTED, updateHeld } from "./lease";
import { queueFor } from "./queue";

export interface RunnerOptions {
  concurrency?: number;
  /** The wait before a second attempt. It grows fourfold with each one after that. */
  retryDelayMs?: number;
}

export const DEFAULT_CONCURRENCY = 4;
const KEEP_DAYS = 30;

function isRetryable(error: unknown): boolean {
  return error instanceof Error && "retryable" in error && error.retryable === true;
}

function explain(error: unknown, job: HeldJob): string {
  if (isDebriefError(error) || isRetryable(error)) return messageOf(error).replaceAll("\0", "");
  console.error(`The job ${job.kind} ${job.id} failed:`, error);
  return "The job failed unexpectedly; the server's log has the details.";
}

async function requeue(
  db: Db,
  job: HeldJob,
  change: { runAt: Date; error?: string; attemptsLeft?: number },
): Promise<void> {
  const isHeld = await updateHeld(db, job, { status: "queued", leaseId: null, leaseUntil: null, ...change });
  if (isHeld) await (await queueFor(db)).announce({ id: job.id, runAt: change.runAt });
}

/** Runs queued jobs until stopped. Stopping puts the jobs in hand back in the queue. */
export async function startJobRunner(
  { db }: Context,
  definitions: JobDefinition[],
  { concurrency = DEFAULT_CONCURRENCY, retryDelayMs = 10_000 }: RunnerOptions = {},
): Promise<StopService> {
  const byKind = new Map(definitions.map((definition) => [definition.kind, definition]));
  const kinds = [...byKind.keys()];
  const slots = new PQueue({ concurrency });
  const inHand = new Map<string, Promise<void>>();
  const stopping = new AbortController();

  async function settleFailure(job: HeldJob, { attempts }: JobDefinition, error: unknown): Promise<unknown> {
    if (stopping.signal.aborted)
      return attempts > 1
        ? requeue(db, job, { runAt: new Date(), attemptsLeft: job.attemptsLeft + 1 })
        : updateHeld(db, job, { ...ended("failed"), error: INTERRUPTED });
    if (!isRetryable(error) || job.attemptsLeft === 0)
      return updateHeld(db, job, { ...ended("failed"), error: explain(error, job) });
    const delay = retryDelayMs * 4 ** (attempts - job.attemptsLeft - 1);
    return requeue(db, job, { runAt: new Date(Date.now() + delay), error: explain(error, job) });
  }

  async function work(id: string): Promise<void> {
    const job = stopping.signal.aborted ? null : await claimJob(db, id, kinds);
    const definition = job && byKind.get(job.kind);
    if (!job || !definition) return;
    await attemptJob(db, definition, job, { signal: stopping.signal }).catch((error: unknown) =>
      settleFailure(job, definition, error),
    );
  }

  function deliver(id: string): Promise<void> {
    const running =
      inHand.get(id) ??
      slots
        .add(() => work(id))
        // Its lease runs out, and it is delivered again.
        .catch((error: unknown) => console.error(`Could not record the job ${id}: ${messageOf(error)}`))
        .finally(() => inHand.delete(id));
    inHand.set(id, running);
    return running;
  }

  const prune = (): Promise<unknown> =>
    db.job
      .deleteMany({ where: { finishedAt: { lt: new Date(Date.now() - KEEP_DAYS * DAY_MS) } } })
      .catch((error: unknown) => console.error(`Could not remove old jobs: ${messageOf(error)}`));
  await prune();
  const stopListening = await (await queueFor(db)).listen({ kinds, concurrency, deliver });
  const pruning = setInterval(prune, DAY_MS);

  return async () => {
    stopping.abort();
    clearInterval(pruning);
    await stopListening();
    await slots.onIdle();
  };
}
