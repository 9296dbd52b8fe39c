import { startDeliveringAlerts } from "@/lib/alerts/service";
import type { Context } from "@/lib/auth/verb";
import { FIX_JOBS } from "@/lib/fixes/jobs";
import { INGEST_JOBS } from "@/lib/ingest/jobs";
import { startFollowingLogs } from "@/lib/ingest/service";
import { startJobRunner } from "@/lib/jobs/runner";
import { MODEL_ADVICE_JOBS } from "@/lib/model-advice/jobs";
import { startWritingDigests } from "@/lib/review/service";
import { startExaminingPushes } from "@/lib/push/service";
import { RUN_JOBS } from "@/lib/runs/jobs";
import type { StopService } from "@/lib/system/service";
import { WATCH_JOBS } from "@/lib/watches/jobs";
import { startSchedulingWatches } from "@/lib/watches/service";

const SERVICES = [
  startFollowingLogs,
  startExaminingPushes,
  startSchedulingWatches,
  startWritingDigests,
  startDeliveringAlerts,
];

const JOBS = [...INGEST_JOBS, ...MODEL_ADVICE_JOBS, ...FIX_JOBS, ...RUN_JOBS, ...WATCH_JOBS];

/** Starts what runs by the clock or follows files. Any number of processes may run each service at once. */
export async function startServices(context: Context): Promise<StopService[]> {
  const stops: StopService[] = [];
  for (const start of SERVICES) stops.push(await start(context));
  return stops;
}

export function startJobs(context: Context, concurrency?: number): Promise<StopService> {
  return startJobRunner(context, JOBS, { concurrency });
}
