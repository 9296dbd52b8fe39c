import type { Detector, Observation } from "./detector";
import { type Cause, MISUSE } from "./failures/causes";
import { wordFailure } from "./failures/failure-wording";
import { failingCommand, findRecovery, refusedOption } from "./failures/recovery";
import { cite, wastedCalls } from "./session/evidence";
import { instructionGiving } from "./session/instructions";
import { type Call, type SessionView, succeeded } from "./session/view";
import { type Command, repeatable } from "./shell/classify";
import { facts } from "./text/details";
import { masked, readable } from "./text/mask";
import { withoutRoot } from "./text/paths";
import { shorten } from "./text/phrases";

const LOOK_AHEAD = 30;
const EDIT_MISSED = /String to replace not found|oldString not found|Could not find the exact text/;
/** What these print before they exit 1 is their answer. */
const ANSWERING = /^(?:diff|cmp|cat|git diff|gh pr checks)$/;
/** Their errors are about a script that was written for the moment. */
const ONE_OFF = /^(?:jq|awk|sed|python3?|node|ruby|perl)$/;

/** The agent went on to edit something before that check passed. */
function isBeingWorkedOn(calls: Call[], position: number, { check, head }: Command, cause: Cause): boolean {
  if (cause.kind === "diagnostic") return calls.some(({ changes }) => changes);
  for (const call of calls.slice(position + 1, position + 1 + LOOK_AHEAD)) {
    if (call.changes) return true;
    const again = call.main.some((other) => (check ? other.check === check : other.head === head));
    if (again && (succeeded(call) || cause.kind === "environment")) return false;
  }
  return false;
}

function isNormalWork(calls: Call[], position: number, command: Command, cause: Cause): boolean {
  if (MISUSE.has(cause.kind) || /^(?:formatting|timeout|stray-tests)$/.test(cause.kind)) return false;
  if (command.kind === "search" || ANSWERING.test(command.head)) return true;
  if (cause.kind === "other" && ONE_OFF.test(command.head)) return true;
  // "3 failed" does not say which tests, so it cannot show that the same ones fail again.
  if (cause.kind === "diagnostic" && /\d (?:fail|error)/.test(cause.line)) return true;
  return isBeingWorkedOn(calls, position, command, cause);
}

function keyOf({ kind, name, line }: Cause, { head, program }: Command, root: string | null): string {
  if (kind === "formatting") return kind;
  if (kind === "timeout") return `timeout:${head}`;
  if (kind === "usage") return `usage:${program}:${name?.replace(/^-+/, "")}`;
  return `${kind}:${name?.toLowerCase() ?? masked(line, root)}`;
}

/** A long line is cut from the front too, where that keeps the thing that it names in sight. */
function gistOf({ line, name = "", kind }: Cause, root: string | null): string {
  const text = readable(line, root);
  const at = text.indexOf(name);
  const clause = at > 60 && kind !== "stray-tests" ? text.lastIndexOf(": ", at) : -1;
  return shorten(clause < 0 ? text : text.slice(clause + 2), 160);
}

function shellFailure(session: SessionView, calls: Call[], position: number, cause: Cause): Observation[] {
  const call = calls[position];
  const command = call && failingCommand(call, cause);
  if (!call || !command || isNormalWork(calls, position, command, cause)) return [];

  const incurable = cause.kind === "diagnostic" || cause.kind === "stray-tests";
  const recovery = incurable ? undefined : findRecovery(calls, position, command, cause);
  // An error of no known kind still speaks clearly when another way to run the same check works at once.
  const vague =
    cause.kind === "diagnostic" || (cause.kind === "other" && !(command.check && recovery?.instead));
  const display = (text?: string): string | undefined =>
    text && shorten(withoutRoot(text, session.root), 160);
  const option = refusedOption(command, cause);
  const text = display(option ? `${command.program} ${option}` : repeatable(command)) ?? "";
  return [
    {
      key: keyOf(cause, command, session.root),
      evidence: [...cite(call, cause.line), ...(recovery?.instead ? cite(recovery.call) : [])],
      charges: wastedCalls([call]),
      severity: vague || option || cause.kind === "formatting" ? "low" : "medium",
      // Asking whether a tool is there is no failure until it has to be asked again.
      candidate: vague || command.args.includes("--version"),
      detail: facts({
        kind: cause.kind,
        name: cause.name,
        cause: gistOf(cause, session.root),
        command: text,
        commands: [text],
        workedInstead: display(recovery?.instead),
        workedAfter: display(recovery?.after),
        exposure: command.check ? `ran:${command.check}` : "ran:shell",
        ...(!vague && text.includes(" ") && instructionGiving(session, text)),
      }),
    },
  ];
}

/** A missed edit is the client's guard rail at work, unless tabs keep causing it. */
function missedTabs(call: Call): Observation[] {
  const { output, status } = call.event;
  if (status !== "failed" || !EDIT_MISSED.test(output.slice(0, 100)) || !output.includes("\n\t\t")) return [];
  const detail = {
    kind: "tabs",
    files: call.event.path ? [call.resolve(call.event.path)] : [],
    exposure: "edited",
  };
  return [{ key: "tabs", evidence: cite(call), charges: wastedCalls([call]), candidate: true, detail }];
}

/** Other failed reads and edits are the client's own guard rails, so only outside tools count. */
function toolFailure({ root }: SessionView, call: Call, cause: Cause): Observation[] {
  const { action, name, subject } = call.event;
  if (action !== "mcp" && action !== "skill" && action !== "web") return [];
  const host = /^https?:\/\/([^/]+)/.exec(subject)?.[1];
  const tool = action === "web" && host ? `${name} ${host}` : action === "skill" ? subject : name;
  return [
    {
      key: `tool:${tool}:${masked(cause.line, root)}`,
      evidence: cite(call, cause.line),
      charges: wastedCalls([call]),
      candidate: action !== "skill",
      detail: {
        kind: action === "skill" ? "skill" : "tool",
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
        if (call.event.action === "edit") return missedTabs(call);
        if (call.problem?.kind !== "cause") return [];
        return call.event.action === "shell"
          ? shellFailure(session, calls, position, call.problem.cause)
          : toolFailure(session, call, call.problem.cause);
      }),
    ),
  advise: wordFailure,
};
