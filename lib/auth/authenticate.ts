import { z } from "zod";
import { DebriefError } from "@/lib/core/errors";
import type { Db, User } from "@/lib/db/client";
import { sha256 } from "@/lib/system/ids";
import type { Actor } from "./actor";
import { TEAM_ROLES } from "./permissions";
import type { Context } from "./verb";

export const TOKEN_PREFIX = "debrief_";
const LAST_USE_PRECISION_MS = 60_000;

export function actorOf({ id, name, role }: User): Actor {
  return { id, name, role: z.enum(TEAM_ROLES).parse(role) };
}

interface Caller {
  user: User;
  signInId?: string;
}

async function byToken(db: Db, secret: string): Promise<Caller | null> {
  const token = await db.apiToken.findUnique({ where: { hash: sha256(secret) }, include: { user: true } });
  if (token && Date.now() - (token.lastUsedAt?.getTime() ?? 0) > LAST_USE_PRECISION_MS)
    await db.apiToken.updateMany({ where: { id: token.id }, data: { lastUsedAt: new Date() } });
  return token && { user: token.user };
}

async function byCookie(db: Db, headers: Headers): Promise<Caller | null> {
  if (!headers.has("cookie")) return null;
  // Loaded late, because a server without sign-in never needs it.
  const { passwordAuth } = await import("./better-auth");
  const signIn = await (await passwordAuth(db)).api.getSession({ headers });
  const user = signIn && (await db.user.findUnique({ where: { id: signIn.user.id } }));
  return user && { user, signInId: signIn?.session.id };
}

/** Who sent a request to a team server. Nothing is cached, so a removal or a new role holds at once. */
export async function authenticate(db: Db, headers: Headers): Promise<Context> {
  const bearer = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
  // A proxy may add a bearer token of its own to a browser's request.
  const caller = bearer?.startsWith(TOKEN_PREFIX) ? await byToken(db, bearer) : await byCookie(db, headers);
  if (caller?.user.status === "active") return { db, actor: actorOf(caller.user), signInId: caller.signInId };
  throw new DebriefError(
    "unauthenticated",
    bearer
      ? "This API token is unknown or revoked; create another under Settings → Account."
      : "You are not signed in; sign in, or send an API token as Authorization: Bearer.",
  );
}
