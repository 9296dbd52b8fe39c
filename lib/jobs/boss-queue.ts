import type { PoolConfig } from "pg";
import PgBoss from "pg-boss";
import { messageOf } from "@/lib/core/errors";
import type { Db } from "@/lib/db/client";
import { repeat } from "@/lib/system/repeat";
import type { StopService } from "@/lib/system/service";
import { onJobChange, signalJobChange } from "./job-channel";
import { findDueJobs } from "./lease";
import type { DueJob, JobQueue, Listener } from "./queue";

const QUEUE = "debrief";
const POLL_MS = 1000;
const SWEEP_MS = 5000;

/** By URL. Their pools close idle connections and keep no process alive, so nothing has to stop them. */
const senders = new Map<string, Promise<PgBoss>>();

async function startBoss(url: string, { supervise }: { supervise: boolean }): Promise<PgBoss> {
  const pool = { max: 2, allowExitOnIdle: true, connectionTimeoutMillis: 10_000 } satisfies PoolConfig;
  const boss = new PgBoss({
    ...pool,
    connectionString: url,
    supervise,
    schedule: false,
    // Attempts are counted in the Job table.
    retryLimit: 0,
  });
  boss.on("error", (error) => console.error(`The job queue reported: ${error.message}`));
  try {
    await boss.start();
    // This policy keeps one waiting message for each key, however many processes announce a job.
    await boss.createQueue(QUEUE, { name: QUEUE, policy: "short" });
  } catch (error) {
    await boss.stop({ graceful: false });
    throw error;
  }
  return boss;
}

function senderFor(url: string): Promise<PgBoss> {
  const sender = senders.get(url) ?? startBoss(url, { supervise: false });
  senders.set(url, sender);
  sender.catch(() => senders.delete(url));
  return sender;
}

async function send(boss: PgBoss, jobs: DueJob[]): Promise<void> {
  if (jobs.length === 0) return;
  await boss.insert(
    jobs.map(({ id, runAt }) => ({ name: QUEUE, data: { id }, singletonKey: id, startAfter: runAt })),
  );
  signalJobChange();
}

/**
 * Fetches a message for each free slot and completes it at once, as the lease takes over from there. A message
 * left active would outlive its worker: pg-boss has no heartbeat, only a deadline for the whole job.
 */
function takeJobs(boss: PgBoss, { concurrency, deliver }: Listener): StopService {
  let running = 0;
  let isStopped = false;
  let taking = Promise.resolve();

  async function fillSlots(): Promise<void> {
    if (isStopped || running >= concurrency) return;
    const messages = await boss.fetch<{ id: string }>(QUEUE, { batchSize: concurrency - running });
    running += messages.length;
    for (const { data } of messages)
      void deliver(data.id).then(() => {
        running--;
        return take();
      });
    if (messages.length > 0)
      await boss.complete(
        QUEUE,
        messages.map(({ id }) => id),
      );
  }
  function take(): Promise<void> {
    return (taking = taking
      .then(fillSlots)
      .catch((error: unknown) => console.error(`Could not take jobs: ${messageOf(error)}`)));
  }

  const stopPolling = repeat("Taking jobs", POLL_MS, take);
  const stopListening = onJobChange(take);
  return async () => {
    isStopped = true;
    stopListening();
    await Promise.all([stopPolling(), taking]);
  };
}

/** Delivers through pg-boss, which gives each job to one process that has a free slot. */
export function bossQueue(db: Db, url: string): JobQueue {
  return {
    announce: (job) =>
      senderFor(url)
        .then((boss) => send(boss, [job]))
        .catch((error: unknown) =>
          console.error(`Could not announce the job ${job.id}: ${messageOf(error)}`),
        ),

    async listen(listener) {
      const boss = await startBoss(url, { supervise: true });
      const stopTaking = takeJobs(boss, listener);
      // Finds the jobs of a dead worker, and those whose message was never sent or went to a process that died.
      const stopSweeping = repeat("Looking for jobs", SWEEP_MS, async () =>
        send(boss, await findDueJobs(db, listener.kinds)),
      );
      return async () => {
        await Promise.all([stopTaking(), stopSweeping()]);
        await boss.stop({ graceful: false });
      };
    },
  };
}
