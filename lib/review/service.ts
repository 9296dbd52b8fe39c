import type { Context } from "@/lib/auth/verb";
import { repeat } from "@/lib/system/repeat";
import type { StopService } from "@/lib/system/service";
import { raiseWeeklyDigest } from "./weekly-digest";

const CHECK_EVERY_MS = 10 * 60_000;

/** Raises each week's digest. Any number of processes may run it. */
export async function startWritingDigests({ db }: Context): Promise<StopService> {
  return repeat("Writing the weekly digest", CHECK_EVERY_MS, () => raiseWeeklyDigest(db));
}
