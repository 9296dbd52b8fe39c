import { setTimeout as sleep } from "node:timers/promises";
import { systemCodeOf } from "@/lib/platform/utils/errors";

const WAIT_MS = 60_000;
const RETRY_MS = 100;

/** Repeats an attempt that others' use of the database can foil, for up to a minute. */
export async function whenFree(attempt: () => Promise<boolean>): Promise<void> {
  const deadline = Date.now() + WAIT_MS;
  while (Date.now() < deadline) {
    try {
      if (await attempt()) return;
    } catch (error) {
      if (!systemCodeOf(error)?.startsWith("SQLITE_BUSY")) throw error;
    }
    await sleep(RETRY_MS);
  }
  throw new Error("another program keeps the database busy");
}
