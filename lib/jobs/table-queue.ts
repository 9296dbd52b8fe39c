import { messageOf } from "@/lib/core/errors";
import type { Db } from "@/lib/db/client";
import { onJobChange, signalJobChange } from "./job-channel";
import { findDueJobs } from "./lease";
import type { JobQueue } from "./queue";

const POLL_MS = 2000;

/** Delivers straight from the Job table, at once within a process and by polling between processes. */
export function tableQueue(db: Db): JobQueue {
  return {
    announce: async () => signalJobChange(),

    async listen({ kinds, deliver }) {
      let looking = Promise.resolve();
      const look = (): void => {
        looking = looking
          .then(async () => {
            for (const { id } of await findDueJobs(db, kinds)) void deliver(id);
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
