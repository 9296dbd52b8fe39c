import { inspect } from "node:util";
import { parentPort, workerData } from "node:worker_threads";
import type { InputOf } from "@/lib/auth/verb";
import { isDebriefError } from "@/lib/core/errors";
import { openDb } from "@/lib/db/client";
import type { PushOutcome, PushRequest } from "@/lib/push/receive-push";
import { receiveSessions } from "@/lib/push/receive-sessions";
import { MAX_PUSH_BYTES } from "@/lib/push/wire/limits";
import { parseJsonBody } from "@/lib/system/json-body";
import { yieldToOtherThreads } from "@/lib/system/priority";

yieldToOtherThreads();
const db = await openDb(workerData);

async function receive({ actor, body }: PushRequest): Promise<PushOutcome> {
  try {
    const input = await parseJsonBody(body, MAX_PUSH_BYTES);
    // The verb validates its input.
    return { receipt: await receiveSessions({ db, actor }, input as InputOf<typeof receiveSessions>) };
  } catch (error) {
    return isDebriefError(error)
      ? { failure: { code: error.code, message: error.message } }
      : { crash: inspect(error) };
  }
}

parentPort?.on("message", async (request: PushRequest) =>
  parentPort?.postMessage({ id: request.id, outcome: await receive(request) }),
);
