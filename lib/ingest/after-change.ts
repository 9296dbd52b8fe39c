import type { Db } from "@/lib/db/client";

/** Tells the features that build on sessions. */
export async function afterProjectsChanged(_db: Db, _projectIds: string[]): Promise<void> {}
