import { LOCAL_ACTOR } from "@/lib/auth/actor";
import type { Context } from "@/lib/auth/verb";
import { sharedDb } from "@/lib/db/client";

/** Who is calling. Without sign-in, whoever can reach the loopback port is the local user. */
export async function contextOf(_headers: Headers): Promise<Context> {
  return { db: await sharedDb(), actor: LOCAL_ACTOR };
}
