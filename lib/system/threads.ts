import os from "node:os";
import path from "node:path";
import type { Worker, WorkerOptions } from "node:worker_threads";
import { appFolder } from "./folders";

/** Starts the bundle of `cli/threads/<name>.ts`. */
export function startThread(name: string, options?: WorkerOptions): Worker {
  // Taken this way, the web app's bundler does not try to resolve the file.
  const threads = process.getBuiltinModule("node:worker_threads");
  return new threads.Worker(path.resolve(appFolder("dist", "threads", `${name}.js`)), options);
}

/** Lets pages, and the user's own programs, go before this thread. Only Linux has a priority for each thread. */
export function yieldToOtherThreads(): void {
  if (process.platform !== "linux") return;
  try {
    os.setPriority(Math.max(os.getPriority(), os.constants.priority.PRIORITY_BELOW_NORMAL));
  } catch {
    // A sandbox may forbid it, and the work is the same without.
  }
}
