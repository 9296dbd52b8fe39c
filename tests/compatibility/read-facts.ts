import { verifyPassword } from "better-auth/crypto";
import { listAudit } from "@/lib/accounts/list-audit";
import { passwordHashOf } from "@/lib/accounts/users";
import { getProjectAdvice } from "@/lib/advice/get-project-advice";
import { toStoredFinding } from "@/lib/advice/stored-finding";
import { rankedItems } from "@/lib/advice/types";
import { listVersions } from "@/lib/agents/history";
import { readAgentFile } from "@/lib/agents/read";
import { listAlerts } from "@/lib/alerts/list-alerts";
import { LOCAL_ACTOR } from "@/lib/auth/actor";
import { authenticate } from "@/lib/auth/authenticate";
import type { Context } from "@/lib/auth/verb";
import type { Db } from "@/lib/db/client";
import { approvalsRequired } from "@/lib/fixes/approval-policy";
import { getFixes } from "@/lib/fixes/get-fixes";
import { getService } from "@/lib/operations/get-service";
import { listProjects } from "@/lib/projects/list-projects";
import { searchDocuments } from "@/lib/research/search-passages";
import { getInboxItem } from "@/lib/review/get-inbox-item";
import { getRun } from "@/lib/runs/get-run";
import { getRunSetup } from "@/lib/runs/get-run-setup";
import { listSessions } from "@/lib/sessions/list-sessions";
import { readEvents } from "@/lib/sessions/read-events";
import { eventText } from "@/lib/transcript/events";
import { getUsage } from "@/lib/usage/get-usage";
import { listPrices } from "@/lib/usage/list-prices";
import { getSnapshot, listHistory } from "@/lib/watches/history";
import { MEMBER, type Sample } from "./release";

/** Tests are not type-checked, and a field that is gone would otherwise be recorded as null. */
const pick = <Row extends object>(row: Row, ...names: (keyof Row & string)[]) =>
  names.map((name) => {
    if (!(name in row)) throw new Error(`There is no field "${name}" any more; adapt read-facts.ts.`);
    return row[name];
  });

/** Each session's own figures and its whole transcript. */
export async function readSessions(context: Context) {
  const facts: Record<string, object> = {};
  for (const session of (await listSessions(context, {})).sessions) {
    const events = [];
    for (
      let page;
      (page = await readEvents(context, { id: session.id, from: events.length + 1 })).events.length;
    )
      events.push(
        ...page.events.map(({ number, event }) => [number, event.key, event.kind, eventText(event)]),
      );
    const figures = pick(session, "source", "sourceId", "projectId", "startedAt", "prompts", "toolCalls");
    facts[session.id] = { figures, tokens: session.tokens, events };
  }
  return facts;
}

async function readReview(context: Context, { project, item }: Sample["ids"]) {
  const { id: report } = await context.db.adviceReport.findFirstOrThrow({
    where: { projectId: project, model: { not: null } },
  });
  const { advice } = (await getProjectAdvice(context, { id: project, report })).report;
  const { row, history, votes } = await getInboxItem(context, { id: item });
  const { draft } = await getFixes(context, { id: item });
  const findings = await context.db.finding.findMany({ orderBy: { id: "asc" } });
  return {
    findings: findings.map((finding) => pick(toStoredFinding(finding), "sessionId", "signature", "evidence")),
    report: [
      advice.summary,
      ...rankedItems(advice).map((one) => pick(one, "id", "title", "action", "evidence")),
    ],
    item: [
      row.title,
      row.status,
      votes,
      history.map((entry) => pick(entry, "at", "actorName", "summary", "comment")),
    ],
    fix: [draft!.summary, draft!.approvals, draft!.files.map((file) => pick(file, "path", "text"))],
  };
}

/** What people would miss, read as the product reads it. When a verb changes its shape, adapt this and not a record. */
export async function readFacts(db: Db, ids: Sample["ids"]) {
  const context = { db, actor: LOCAL_ACTOR };
  const { email, password } = MEMBER;
  const found = (await listSessions(context, { search: "pennies" })).sessions;
  const facts = {
    sessions: await readSessions(context),
    found: found.map(({ id }) => id),
    projects: (await listProjects(context, {})).projects
      .map((one) => pick(one, "id", "name", "sessionCount"))
      .sort(),
    usage: (await getUsage(context, { by: "day", timeZone: "UTC" })).rows.map((row) =>
      pick(row, "key", "tokens", "costUsd"),
    ),
    prices: (await listPrices(context, {})).models.flatMap(({ override }) => override ?? []),
    ...(await readReview(context, ids)),
    file: (await readAgentFile(context, { id: ids.file })).text,
    versions: (await listVersions(context, { id: ids.file })).versions.map((version) =>
      pick(version, "action", "at"),
    ),
    run: pick(await getRun(context, { id: ids.run }), "prompt", "answer", "status", "agentText"),
    savedPrompts: (await getRunSetup(context, { agentId: ids.file })).savedPrompts,
    watch: (await listHistory(context, { id: ids.watch })).map(({ number, change }) => [
      number,
      change?.summary,
    ]),
    snapshot: pick(await getSnapshot(context, { id: ids.watch, number: 2 }), "text", "hunks"),
    alerts: (await listAlerts(context, {})).alerts.map((alert) => pick(alert, "id", "title", "body")),
    passages: (await searchDocuments(context, { query: "orders" })).map(({ document, text }) => [
      document.id,
      text,
    ]),
    service: pick(await getService(context, { id: ids.service }), "name", "schema", "documents"),
    member: (await authenticate(db, new Headers({ authorization: `Bearer ${ids.token}` }))).actor,
    signsIn: await verifyPassword({ hash: (await passwordHashOf(db, { email })) ?? "", password }),
    approvalsRequired: await approvalsRequired(db, ids.project),
    audit: (await listAudit(context, {})).entries.map((entry) => pick(entry, "at", "actorName", "action")),
  };
  return JSON.parse(JSON.stringify(facts)) as object;
}
