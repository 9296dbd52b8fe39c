import type { Detector, Observation } from "./detector";
import type { Cause } from "./failures/causes";
import { wordFailure } from "./failures/failure-wording";
import { failingCommand, findRecovery } from "./failures/recovery";
import { cite, wastedCalls } from "./session/evidence";
import { instructionGiving } from "./session/instructions";
import type { Call, SessionView } from "./session/view";
import type { Command } from "./shell/classify";
import { facts } from "./text/details";
import { masked, readable } from "./text/mask";
import { withoutRoot } from "./text/paths";
import { shorten } from "./text/phrases";

/** Causes that no edit to the code would cure. */
const MISUSE = new Set(["missing-program", "usage", "wrong-folder", "formatting", "timeout"]);
const LOOK_AHEAD = 30;

/** The agent edited something before it ran that check again. */
function isBeingWorkedOn(calls: Call[], position: number, { check, head }: Command): boolean {
  for (const call of calls.slice(position + 1, position + 1 + LOOK_AHEAD)) {
    if (call.changes) return true;
    if (call.main.some((other) => (check ? other.check === check : other.head === head))) return false;
  }
  return false;
}

function keyOf(cause: Cause, tool: string, root: string | null): string {
  if (cause.kind === "formatting") return cause.kind;
  if (cause.kind === "timeout") return `timeout:${tool}`;
  if (cause.kind === "usage") return `usage:${tool.split(" ")[0]}:${cause.name}`;
  return `${cause.kind}:${cause.name?.toLowerCase() ?? masked(cause.line, root)}`;
}

function shellFailure(session: SessionView, calls: Call[], position: number, cause: Cause): Observation[] {
  const call = calls[position];
  const command = call && failingCommand(call, cause);
  if (!call || !command) return [];
  const misuse = MISUSE.has(cause.kind);
  // What these print before they exit 1 is their answer.
  if (!misuse && (command.kind === "search" || /^(?:diff|cmp|cat|git diff|gh pr checks)$/.test(command.head)))
    return [];
  if (!misuse && isBeingWorkedOn(calls, position, command)) return [];
  if (cause.kind === "diagnostic" && calls.slice(0, position).some(({ changes }) => changes)) return [];

  const vague = cause.kind === "other" || cause.kind === "diagnostic";
  const recovery = cause.kind === "diagnostic" ? undefined : findRecovery(calls, position, command, cause);
  const display = (text?: string): string | undefined =>
    text && shorten(withoutRoot(text, session.root), 160);
  const text = display(command.text) ?? "";
  return [
    {
      key: keyOf(cause, command.head, session.root),
      evidence: [...cite(call, cause.line), ...(recovery?.instead ? cite(recovery.call) : [])],
      charges: wastedCalls([call]),
      severity: vague || cause.kind === "formatting" ? "low" : "medium",
      candidate: vague,
      detail: facts({
        kind: cause.kind,
        name: cause.name,
        cause: shorten(readable(cause.line, session.root), 160),
        command: text,
        commands: [text],
        workedInstead: display(recovery?.instead),
        workedAfter: display(recovery?.after),
        exposure: command.check ? `ran:${command.check}` : "ran:shell",
        ...(misuse && text.includes(" ") && instructionGiving(session, text)),
      }),
    },
  ];
}

/** Failed reads and edits are the client's own guard rails, so only outside tools count. */
function toolFailure({ root }: SessionView, call: Call, cause: Cause): Observation[] {
  const { action, name, subject } = call.event;
  if (action !== "mcp" && action !== "skill" && action !== "web") return [];
  const host = /^https?:\/\/([^/]+)/.exec(subject)?.[1];
  const tool =
    action === "web" && host ? `${name} ${host}` : action === "skill" ? `${name} ${subject}` : name;
  return [
    {
      key: `tool:${tool}:${masked(cause.line, root)}`,
      evidence: cite(call, cause.line),
      charges: wastedCalls([call]),
      candidate: action !== "skill",
      detail: {
        kind: "tool",
        cause: shorten(readable(cause.line, root), 160),
        command: tool,
        exposure: "called",
      },
    },
  ];
}

export const recurringFailure: Detector = {
  id: "recurring-failure",
  label: "Recurring failure",
  description: "A command or tool fails for the same reason, and what worked afterwards.",
  category: "accuracy",
  version: 1,
  exposure: "ran:shell",
  certainty: 0.95,
  ease: 1,
  detect: (session) =>
    session.threads.flatMap(({ calls }) =>
      calls.flatMap((call, position) => {
        if (call.problem?.kind !== "cause") return [];
        return call.event.action === "shell"
          ? shellFailure(session, calls, position, call.problem.cause)
          : toolFailure(session, call, call.problem.cause);
      }),
    ),
  advise: wordFailure,
};
