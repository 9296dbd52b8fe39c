import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/lib/core/errors";
import { startThread } from "@/lib/system/threads";
import { warn } from "../output";

const RESTART_DELAY_MS = 5_000;
const STOP_TIMEOUT_MS = 5_000;

export interface BackgroundOptions {
  /** False leaves the jobs to `debrief worker`. */
  jobs: boolean;
}

/** Runs jobs and services beside the web app until the process is told to end, restarting them after a crash. */
export function runInBackground(options: BackgroundOptions): void {
  let thread = start();
  let stopping = false;

  function start(): ReturnType<typeof startThread> {
    return startThread("background", { workerData: options }).on("error", (error) => {
      if (stopping) return;
      warn(`Background work stopped (${messageOf(error)}) and will restart.`);
      setTimeout(() => (thread = start()), RESTART_DELAY_MS);
    });
  }

  async function stop(): Promise<void> {
    stopping = true;
    thread.postMessage("stop");
    await Promise.race([once(thread, "message").catch(() => {}), sleep(STOP_TIMEOUT_MS)]);
    process.exit(0);
  }

  for (const signal of ["SIGINT", "SIGTERM"] as const) process.once(signal, () => void stop());
}
