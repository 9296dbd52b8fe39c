import { LOCAL_ACTOR } from "@/lib/auth/actor";
import type { Context } from "@/lib/auth/verb";
import { sharedDb } from "@/lib/db/client";
import { prepareDatabase } from "@/lib/db/prepare";

/** Runs a command's work on the migrated database, as the local user. */
export async function withContext<Result>(work: (context: Context) => Promise<Result>): Promise<Result> {
  await prepareDatabase();
  const db = await sharedDb();
  try {
    return await work({ db, actor: LOCAL_ACTOR });
  } finally {
    await db.$disconnect();
  }
}
