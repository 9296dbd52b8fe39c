import { tz } from "@date-fns/tz";
import { format, startOfISOWeek, subDays, subWeeks } from "date-fns";
import { alertId, raiseAlert } from "@/lib/alerts/raise-alert";
import { webhookTakes } from "@/lib/alerts/webhook-setting";
import { SYSTEM_ACTOR } from "@/lib/auth/actor";
import { formatUsd, plural, truncate } from "@/lib/core/format";
import type { Db } from "@/lib/db/client";
import { nanosToUsd } from "@/lib/transcript/requests";
import { listInbox } from "./list-inbox";
import { OPEN_WORK } from "./statuses";

/** Processes in different time zones must agree on the week. */
const UTC = { in: tz("UTC") };
const TOP_ITEMS = 5;
const TITLE_LENGTH = 160;
const REAL = { project: { isDemo: false } };

const EVENTS = [
  { kind: "arrived", label: "new" },
  { kind: "applied", label: "fixed" },
  { kind: "verified", label: "verified" },
  { kind: "regressed", label: "regressed" },
];

interface Week {
  gte: Date;
  lt: Date;
}

/** Raises the digest of the last whole week, Monday to Sunday, unless it exists or nothing happened in that week. */
export async function raiseWeeklyDigest(db: Db, now = new Date()): Promise<void> {
  if (!(await webhookTakes(db, "digest"))) return;
  const end = startOfISOWeek(now, UTC);
  const start = subWeeks(end, 1);
  const identity = { kind: "digest", key: format(start, "yyyy-MM-dd") } as const;
  if (await db.alert.count({ where: { id: alertId(identity) } })) return;

  const week = { gte: new Date(start.getTime()), lt: new Date(end.getTime()) };
  const news = [await describeSessions(db, week), await describeItems(db, week)].filter(Boolean);
  if (news.length === 0) return;
  await raiseAlert(db, {
    ...identity,
    title: `Weekly digest, ${format(start, "d MMM")} to ${format(subDays(end, 1), "d MMM yyyy")}`,
    body: [...news, ...(await describeOpenWork(db))].join("\n"),
    href: "/inbox",
  });
}

async function describeSessions(db: Db, week: Week): Promise<string> {
  const projects = await db.session.groupBy({
    by: ["projectId"],
    where: { startedAt: week, ...REAL },
    _count: true,
    _sum: { costNanos: true },
  });
  if (projects.length === 0) return "";
  const sessions = projects.reduce((total, { _count }) => total + _count, 0);
  const nanos = projects.reduce((total, { _sum }) => total + (_sum.costNanos ?? 0n), 0n);
  return `${plural(sessions, "session")} in ${plural(projects.length, "project")}, ${formatUsd(nanosToUsd(nanos))} at API prices.`;
}

async function describeItems(db: Db, week: Week): Promise<string> {
  const events = await db.itemEvent.groupBy({ by: ["kind", "itemId"], where: { at: week, item: REAL } });
  const counts = EVENTS.flatMap(({ kind, label }) => {
    const count = events.filter((event) => event.kind === kind).length;
    return count > 0 ? `${count} ${label}` : [];
  });
  return counts.length > 0 ? `Items: ${counts.join(", ")}.` : "";
}

async function describeOpenWork(db: Db): Promise<string[]> {
  const demos = await db.project.findMany({ where: { isDemo: true }, select: { id: true } });
  const { rows } = await listInbox({ db, actor: SYSTEM_ACTOR }, { status: OPEN_WORK.join() });
  const top = rows
    .filter(({ projectId, stopped }) => !stopped && !demos.some(({ id }) => id === projectId))
    .slice(0, TOP_ITEMS)
    .map((row) => `• ${truncate(row.title, TITLE_LENGTH)} (${row.projectName}, ${row.frequency})`);
  return top.length > 0 ? ["First in the inbox:", ...top] : [];
}
