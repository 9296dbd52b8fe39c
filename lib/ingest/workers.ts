import { once } from "node:events";
import os from "node:os";
import type { SqlConnection } from "@/lib/db/sql";
import type { DatabaseTarget } from "@/lib/db/target";
import { startThread } from "@/lib/system/threads";
import type { TaskInput, TaskName, TaskOutput } from "./tasks";

/** More would only wait for the one writer, and each takes memory. */
const MAX_THREADS = 3;
/** Each thread has a task waiting, so that it works while its last result is stored. */
const LANES_PER_THREAD = 2;
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 48 };

export type WorkerRequest = { name: TaskName; input: TaskInput<TaskName> } | "stop";
export type WorkerReply = { output: unknown } | { message: string; code?: string };

/** Runs one task at a time. */
export type Lane = <Name extends TaskName>(name: Name, input: TaskInput<Name>) => Promise<TaskOutput<Name>>;

export interface Workers {
  lanes: Lane[];
  stop(): Promise<void>;
}

function startWorker(target: DatabaseTarget): { lane: Lane; stop(): Promise<unknown> } {
  const thread = startThread("ingest", { workerData: target, resourceLimits: RESOURCE_LIMITS });
  const waiting: { resolve(output: never): void; reject(error: unknown): void }[] = [];
  let failure: unknown;
  const exited = once(thread, "exit")
    .then(
      () => new Error("An import thread stopped."),
      (error: unknown) => error,
    )
    .then((error) => {
      failure = error;
      for (const { reject } of waiting.splice(0)) reject(error);
    });

  thread.on("message", (reply: WorkerReply) => {
    const task = waiting.shift();
    // A worker answers in order, so this is the output of that task, whatever its kind.
    if ("output" in reply) task?.resolve(reply.output as never);
    else task?.reject(Object.assign(new Error(reply.message), { code: reply.code }));
  });
  return {
    lane: (name, input) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure);
        waiting.push({ resolve, reject });
        thread.postMessage({ name, input } satisfies WorkerRequest);
      }),
    stop() {
      thread.postMessage("stop" satisfies WorkerRequest);
      return exited;
    },
  };
}

/** One large log keeps only one thread busy, so each starts with its first task. */
function lazyWorker(target: DatabaseTarget): ReturnType<typeof startWorker> {
  let worker: ReturnType<typeof startWorker> | undefined;
  return {
    lane: (name, input) => (worker ??= startWorker(target)).lane(name, input),
    stop: async () => worker?.stop(),
  };
}

export function startWorkers(target: DatabaseTarget): Workers {
  const workers = Array.from({ length: Math.min(MAX_THREADS, os.availableParallelism()) }, () =>
    lazyWorker(target),
  );
  return {
    lanes: Array.from({ length: LANES_PER_THREAD }, () => workers.map(({ lane }) => lane)).flat(),
    stop: async () => void (await Promise.all(workers.map(({ stop }) => stop()))),
  };
}

/** For work that is done sooner than a thread starts. */
export function inlineLane(sql: SqlConnection): Lane {
  return (name, input) => import("./tasks").then(({ runTask }) => runTask(sql, name, input));
}
