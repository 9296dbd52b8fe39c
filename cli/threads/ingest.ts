import { parentPort, workerData } from "node:worker_threads";
import { messageOf, systemCodeOf } from "@/lib/core/errors";
import { connect } from "@/lib/db/connect";
import { runTask } from "@/lib/ingest/tasks";
import type { WorkerReply, WorkerRequest } from "@/lib/ingest/workers";
import { yieldToOtherThreads } from "@/lib/system/priority";

yieldToOtherThreads();
const sql = await connect(workerData);

async function answer(request: WorkerRequest): Promise<void> {
  if (request === "stop") return sql.close().finally(() => parentPort?.close());
  const reply: WorkerReply = await runTask(sql, request.name, request.input).then(
    (output) => ({ output }),
    (error: unknown) => ({ message: messageOf(error), code: systemCodeOf(error) }),
  );
  parentPort?.postMessage(reply);
}

// One at a time, since they share the connection.
let queue = Promise.resolve();
parentPort?.on("message", (request: WorkerRequest) => (queue = queue.then(() => answer(request))));
