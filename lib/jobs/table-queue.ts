import { messageOf } from "@/lib/core/errors";
import type { Db } from "@/lib/db/client";
import { onJobChange, signalJobChange } from "./job-channel";
import { claimable } from "./lease";
import type { JobQueue } from "./queue";

const POLL_MS = 2000;
const BATCH = 200;

/** Delivers straight from the Job table, at once within a process and by polling between processes. */
export function tableQueue(db: Db): JobQueue {
  return {
    announce: async () => signalJobChange(),

    async listen(kinds, deliver) {
      let looking = Promise.resolve();
      const look = (): void => {
        looking = looking
          .then(async () => {
            const due = await db.job.findMany({
              where: { kind: { in: kinds }, ...claimable() },
              select: { id: true },
              orderBy: { runAt: "asc" },
              take: BATCH,
            });
            for (const { id } of due) void deliver(id);
          })
          .catch((error: unknown) => console.error(`Could not look for jobs: ${messageOf(error)}`));
      };
      const poll = setInterval(look, POLL_MS);
      const stopListening = onJobChange(look);
      look();
      return async () => {
        clearInterval(poll);
        stopListening();
        await looking;
      };
    },
  };
}
