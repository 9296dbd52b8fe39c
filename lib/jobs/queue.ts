import type { Db } from "@/lib/db/client";
import type { StopService } from "@/lib/system/service";
import { tableQueue } from "./table-queue";

export interface DueJob {
  id: string;
  runAt: Date;
}

export interface Listener {
  kinds: string[];
  /** How many jobs it runs at once. */
  concurrency: number;
  /** Resolves when the attempt has ended, and never rejects. */
  deliver(jobId: string): Promise<void>;
}

/** Delivery only. The Job table is the record, and its lease makes a second delivery harmless. */
export interface JobQueue {
  /** Says that a job can start at `runAt`. Never rejects: a job that was not announced is found later. */
  announce(job: DueJob): Promise<void>;
  /** Hands over the jobs that are due, or whose worker has died. */
  listen(listener: Listener): Promise<StopService>;
}

export async function queueFor(db: Db): Promise<JobQueue> {
  if (db.target.dialect === "sqlite") return tableQueue(db);
  return (await import("./boss-queue")).bossQueue(db, db.target.url);
}
