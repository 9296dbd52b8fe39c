import { randomBytes } from "node:crypto";
import path from "node:path";
import pg from "pg";
import { afterAll } from "vitest";
import { LOCAL_ACTOR, type Actor } from "@/lib/auth/actor";
import type { TeamRole } from "@/lib/auth/permissions";
import type { Context } from "@/lib/auth/verb";
import { type Db, openDb } from "@/lib/db/client";
import { migrate } from "@/lib/db/migrate";
import type { DatabaseTarget } from "@/lib/db/target";
import { tempDir } from "./temp";

/** Every test file that imports this module runs once on each database. */
export const onPostgres = process.env.DEBRIEF_TEST_DIALECT === "postgresql";

const opened: Db[] = [];
afterAll(() => Promise.all(opened.map((db) => db.$disconnect())));

export async function emptyPostgresTarget() {
  const url = new URL(process.env.DEBRIEF_TEST_POSTGRES_URL!);
  const name = `debrief_${randomBytes(6).toString("hex")}`;
  const admin = new pg.Client(url.href);
  await admin.connect();
  await admin.query(`CREATE DATABASE ${name}`);
  await admin.end();
  url.pathname = name;
  return { dialect: "postgresql", url: url.href } as const;
}

export async function emptyTarget(): Promise<DatabaseTarget> {
  return onPostgres
    ? emptyPostgresTarget()
    : { dialect: "sqlite", file: path.join(tempDir("db"), "debrief.db") };
}

/** A new, migrated database, closed when the test file ends. */
export async function testDb(target?: DatabaseTarget) {
  const chosen = target ?? (await emptyTarget());
  await migrate(chosen);
  const db = await openDb(chosen);
  opened.push(db);
  return db;
}

export async function testContext(): Promise<Context> {
  return { db: await testDb(), actor: LOCAL_ACTOR };
}

/** The same database, seen by someone on a team. */
export function asRole({ db }: Context, role: TeamRole, id: string = role): Context {
  const actor: Actor = { id, name: id, role };
  return { db, actor };
}
