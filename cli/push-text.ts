import { formatBytes, formatCount, plural } from "@/lib/core/format";
import type { PushedSession } from "@/lib/push/wire/session";
import type { ProjectPush } from "@/lib/remote/push-project";
import { shownTexts } from "@/lib/detectors/shown-texts";
import { USUAL_CHECK } from "@/lib/detectors/session/exposures";

const indented = (text: string): string => `      ${JSON.stringify(text)}`;

/** Of a findings-only session, every text that was taken from its transcript. */
export function describePreview(session: PushedSession, id: string): string {
  const { source, project } = session;
  const head = `${id}  ${source}  ${project.remote ?? "no remote"}  ${project.folder}`;
  if (session.level === "full") {
    const events = [session.main, ...session.subagents].flatMap((thread) => thread.events).length;
    const title = session.main.title ? `, titled ${JSON.stringify(session.main.title)}` : "";
    return `${head}\n    the whole transcript: ${plural(events, "event")}${title}`;
  }
  const { totals, examination } = session;
  const { findings, exposures } = examination;
  return [
    head,
    `    totals (${plural(totals.prompts, "prompt")}, ${plural(totals.toolCalls, "tool call")}) and ${plural(findings.length, "finding")}`,
    ...findings.flatMap((finding) => [
      `    ${finding.signature}`,
      ...[...new Set(shownTexts(finding))].map(indented),
    ]),
    ...exposures.filter((one) => one.startsWith(USUAL_CHECK)).map((one) => `    usual ${one}`),
  ].join("\n");
}

export function describePush(result: ProjectPush, dryRun = false): string {
  const { name, level, sent, unchanged, deleted, bytes } = result;
  const counts = [
    sent > 0
      ? `${plural(sent, "session")} ${dryRun ? "would be sent" : "sent"} (${formatBytes(bytes)})`
      : "nothing new",
    ...(unchanged > 0 ? [`${formatCount(unchanged)} unchanged`] : []),
    ...(deleted > 0
      ? [`${formatCount(deleted)} deleted on the server and left out (--restore sends them again)`]
      : []),
  ];
  return [
    `${name} (${level}): ${counts.join(", ")}.`,
    ...result.reduced.map(({ id, reason }) => `  Session ${id}: ${reason}`),
    ...result.skipped.map(({ id, reason }) => `  Skipped session ${id}: ${reason}`),
  ].join("\n");
}
