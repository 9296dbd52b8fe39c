// Failures in calls of Codex that the log counts as successes.
import type { Observation } from "../detector";
import { cite, wastedCalls } from "../session/evidence";
import { type Call, type SessionView, type ThreadView } from "../session/view";
import { facts } from "../text/details";
import { findCause, MISUSE } from "./causes";
import { viaManager } from "./failure-keys";
import { launchOf } from "./managed-tools";
import { notFoundIn } from "./not-found";
import { gistOf, OWN_SCRIPT, shellFailure, SKILL_SCRIPT } from "./shell-failure";

const SHORT_OUTPUT = 1500;

/** Codex gives what a slow command prints as the result of a later wait, which the log calls a success. */
function failureInWait(
  session: SessionView,
  thread: ThreadView,
  position: number,
  wait: Call,
): Observation[] {
  const started = thread.calls[position - 1];
  const isOpen = started?.event.action === "shell" && started.event.status === "unknown" && !started.problem;
  const cause = isOpen && wait.event.outputChars < SHORT_OUTPUT ? findCause(wait.event.output) : undefined;
  if (!cause || !MISUSE.has(cause.kind)) return [];
  return shellFailure(session, thread, position - 1, cause).map((seen) => ({
    ...seen,
    evidence: [...cite(wait, cause.line), ...seen.evidence.slice(1)],
  }));
}

/** Codex runs several commands from one script, which the log calls a success. */
function missingInScript({ root }: SessionView, calls: Call[], position: number, call: Call): Observation[] {
  const { input } = call.event;
  const cause = input.includes("exec_command") ? notFoundIn(call.event) : undefined;
  const name = cause?.kind === "missing-program" ? cause.name : undefined;
  if (!cause || !name) return [];
  const programsIn = (text: string): string[] => text.match(/(?<=^|["'`]|&& |; )[\w.-]+(?= )/g) ?? [];
  if (!programsIn(input).includes(name)) return [];
  // Such as `python3` for `python`.
  const workedInstead = calls
    .slice(position + 1, position + 4)
    .filter(({ event }) => !event.output.includes("command not found"))
    .flatMap(({ event }) => programsIn(event.subject || event.input))
    .find((program) => program !== name && program.replace(/[\d.]+$/, "") === name);
  const launch = launchOf(calls, position, cause);
  const detail = facts({
    launch,
    ...{ kind: cause.kind, name, cause: gistOf(cause, root), command: name, commands: [name], workedInstead },
    skill: SKILL_SCRIPT.exec(input.slice(input.indexOf(`${name} `)).split(/[;&\n]/, 1)[0] ?? "")?.[1],
    ownScript: OWN_SCRIPT.test(input) || undefined,
    exposure: "ran:shell",
  });
  const key = `${cause.kind}:${name.toLowerCase()}${viaManager(launch)}`;
  return [
    { key, evidence: cite(call, cause.line), charges: wastedCalls([call]), severity: "medium", detail },
  ];
}

/** Causes that speak for themselves, where the rest of a script is not known. */
const PLAIN_CAUSE = /^(?:shell|usage|wrong-folder|environment|set-up|stale-build)$/;

export function failureInScript(
  session: SessionView,
  thread: ThreadView,
  position: number,
  call: Call,
): Observation[] {
  const plain =
    call.event.action === "wait"
      ? failureInWait(session, thread, position, call)
      : missingInScript(session, thread.calls, position, call);
  const failed = plain.length === 0 ? call.inScript : undefined;
  if (failed?.problem?.kind !== "cause" || !PLAIN_CAUSE.test(failed.problem.cause.kind)) return plain;
  const calls = thread.calls.with(position, failed);
  return shellFailure(session, { ...thread, calls }, position, failed.problem.cause).flatMap((seen) =>
    asLogged(seen, call),
  );
}

/** A quote is a span of the log's own text, which may be JSON. */
export function asLogged(seen: Observation, call: Call): Observation[] {
  const [first, ...rest] = seen.evidence;
  const quote = first?.quote ?? "";
  const span = call.event.output.includes(quote) ? quote : JSON.stringify(quote).slice(1, -1);
  return span && call.event.output.includes(span)
    ? [{ ...seen, evidence: [...cite(call, span), ...rest] }]
    : [];
}
