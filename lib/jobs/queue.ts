import type { Db } from "@/lib/db/client";
import type { StopService } from "@/lib/system/service";
import { tableQueue } from "./table-queue";

/** Delivery only. The Job table is the record, and its lease makes a second delivery harmless. */
export interface JobQueue {
  /** Says that a job can start at `runAt`. */
  announce(job: { id: string; kind: string; runAt: Date }): Promise<void>;
  /** Hands over the jobs of these kinds that are due, or whose worker has died. */
  listen(kinds: string[], deliver: (jobId: string) => Promise<void>): Promise<StopService>;
}

export function queueFor(db: Db): JobQueue {
  return tableQueue(db);
}
