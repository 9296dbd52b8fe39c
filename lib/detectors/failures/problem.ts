import { wentThrough } from "@/lib/logs/transcript/results";
import type { ToolStep } from "../session/tool-step";
import { type Cause, findCause, MISUSE, NOT_OF_THE_COMMAND } from "./causes";
import { CHECK_FAILED, TESTS_PASSED } from "./check-outcome";
import { hookMessageOf } from "./hook-message";
import { missingPathOf } from "./missing-path";
import { notFoundIn } from "./not-found";
import { endsOf, lineMatching } from "./output-ends";

/** What went wrong in a call. Each kind belongs to one detector, so that nothing is reported twice. */
export type Problem =
  | { kind: "hook"; line: string }
  | { kind: "missing-path"; line: string; path: string }
  | { kind: "sandbox"; line: string }
  | { kind: "cause"; cause: Cause };

const SANDBOX_SYMPTOM =
  /\b(?:EPERM|EROFS|ENOTFOUND|EAI_AGAIN)\b|not permitted|[Rr]ead-only file system|resolve host|name resolution|is unreachable|dial tcp|error connecting to|^Not logged in/;
const SANDBOX_NAMED =
  /sandbox(?:_violations|\(denied| (?:denied|blocked|restrictions?))|(?:failed in|(?:blocked|denied) by(?: the)?) sandbox|blocked by network allowlist/i;
/** A browser or an editor that the sandbox will not let start. */
const CRASH = /\bSIGABRT\b|Abort trap/;
const RUNS_HOOKS = /^git (?:commit|push)$/;
/** The words of a hook manager, or of a wrapper around git. */
const HOOK_FAILED = /^husky - \S+ (?:script failed|hook exited)|^FAILED: git (?:commit|push)/m;
/** A tool may report a failure in its result, which the log then calls a success. */
export const NO_SUCCESS = /^\s*\{\s*"(?:success|ok)": ?false,\s*"(?:message|error)": ?"([^"\\]{8,300})/;
const SHORT_OUTPUT = 1500;
const SHORT_COMPLAINT = 400;

const SHOWS_LOGS =
  /^(?:gh run (?:view|watch)|glab ci \w+|(?:docker|podman|kubectl)(?: compose)? logs|journalctl)$/;

/** What a log says went wrong happened elsewhere. A call that could not get the log says so briefly. */
function readsLogs({ main, event }: ToolStep): boolean {
  return (
    event.outputChars > SHORT_COMPLAINT &&
    main.some(({ head }) => SHOWS_LOGS.test(head)) &&
    !main.some(({ check }) => check)
  );
}

const USAGE = /^Usage: ([a-z][\w-]*) ([a-z][\w-]*) /m;

/** The program that answered for a command with its own usage, although the line does not call it. */
export function wrapperOf({ event, commands, main }: ToolStep): string | undefined {
  const [, wrapper, wrapped] = USAGE.exec(event.output.slice(0, 400)) ?? [];
  const isTyped = commands.some(({ words }) => words.some((word) => wrapper && word.endsWith(wrapper)));
  return !isTyped && main.some(({ program }) => program === wrapped) ? wrapper : undefined;
}

function isNamed({ commands }: ToolStep, { name = "" }: Cause): boolean {
  return commands.some(({ words }) => words.includes(name));
}

/** One tool was run, and all that it printed is a short text that starts as an error. */
function isOnlyAnError({ event, main: [command, other] }: ToolStep): boolean {
  return (
    command?.kind === "other" &&
    !other &&
    event.outputChars < SHORT_COMPLAINT &&
    /^\s*(?:parse )?(?:error|fatal)\b[^\n]{0,30}: /i.test(event.output) &&
    !event.subject.includes("||")
  );
}

/** A pipe, a later command or the log hid the exit status, but the output says plainly that this line failed. */
function hiddenCause(call: ToolStep): Cause | undefined {
  const { event, commands, main } = call;
  // A hook's checks print much, and their cause may be anywhere in it.
  if (main.some(({ head }) => RUNS_HOOKS.test(head)) && HOOK_FAILED.test(endsOf(event.output)))
    return findCause(event.output);
  if (commands.length < 2 && event.status === "ok") return undefined;
  const missing = notFoundIn(event);
  if (missing && commands.some(({ program }) => program === missing.name)) return missing;
  // Files and logs that are being read hold error text too, so a reader must complain about itself.
  if (main.every(({ kind }) => kind === "read" || kind === "search")) {
    const cause = event.outputChars < SHORT_COMPLAINT ? findCause(event.output) : undefined;
    if (cause?.kind === "missing-program")
      return commands.some(({ program }) => program === cause.name) ? cause : undefined;
    if (cause?.kind === "shell") return cause;
    const signed =
      commands.some(({ program }) => cause?.line.startsWith(`${program}: `)) || wrapperOf(call) !== undefined;
    return cause?.kind === "usage" && (signed || (cause.name?.startsWith("-") && isNamed(call, cause)))
      ? cause
      : undefined;
  }

  const ends = endsOf(event.output);
  if (main.some(({ check }) => check) && CHECK_FAILED.test(ends)) return findCause(ends);
  if (main.some(({ check }) => check) && TESTS_PASSED.test(ends) && main.length === 1) return undefined;
  const short = event.outputChars < SHORT_OUTPUT;
  const cause = findCause(short ? ends : endsOf(ends, SHORT_COMPLAINT));
  if (cause?.kind === "other" && isOnlyAnError(call)) return cause;
  if (!cause || /^(?:other|diagnostic|timeout|stray-tests)$/.test(cause.kind)) return undefined;
  // The line has its own fallback, or the output only repeats a message that the command holds.
  if (event.subject.includes("||") || event.subject.includes(cause.line.trim().slice(-20))) return undefined;
  return isNamed(call, cause) || (short && !TESTS_PASSED.test(ends)) ? cause : undefined;
}

/** A tool that fails with a line or two has said why, in whatever words. */
function briefComplaint({ event, main }: ToolStep): Cause | undefined {
  if (event.outputChars > SHORT_COMPLAINT || main.some(({ kind }) => kind === "read" || kind === "search"))
    return undefined;
  // A program that was stopped from outside has not complained.
  if ((event.exitCode ?? 0) > 127 || main.some(({ words }) => /^g?timeout$/.test(words[0] ?? "")))
    return undefined;
  const line = event.output
    .split("\n")
    .findLast(
      (text) =>
        text.trim().length > 15 &&
        !NOT_OF_THE_COMMAND.test(text) &&
        !/exit(?:ed)?\b.{0,12}\b(?:code|status)|^(?:Process Group|Wall time|Chunk ID|Original token|hint:|https?:\S+$)/i.test(
          text,
        ),
    );
  return line ? { kind: "other", line, start: event.output.indexOf(line) } : undefined;
}

/** A refusal that the command got over still shows that a crash happened under the sandbox. */
function symptomOf({ event }: ToolStep, cause: Cause | undefined): string | undefined {
  if (cause && SANDBOX_SYMPTOM.test(cause.line)) return cause.line;
  const crash = event.status === "failed" ? lineMatching(endsOf(event.output), CRASH) : undefined;
  return crash && SANDBOX_SYMPTOM.test(endsOf(event.output)) ? crash : undefined;
}

/** In a sandbox (`sandboxed`), a refusal looks like any other system error. */
export function problemOf(call: ToolStep, sandboxed: boolean): Problem | undefined {
  const { event } = call;
  const hookLine = hookMessageOf(event);
  if (hookLine) return { kind: "hook", line: hookLine };
  const failed = event.status === "failed";
  const refusal = !failed && /^(?:mcp|other)$/.test(event.action) ? NO_SUCCESS.exec(event.output) : null;
  if (refusal?.[1]) return { kind: "cause", cause: { kind: "other", line: refusal[1], start: 0 } };
  if (!failed && (!wentThrough(event) || event.action !== "shell")) return undefined;
  if (readsLogs(call)) return undefined;

  const cause = failed ? (findCause(event.output) ?? briefComplaint(call)) : hiddenCause(call);
  const missing = cause?.kind === "shell" ? undefined : missingPathOf(call);
  if (missing) return { kind: "missing-path", ...missing };

  if (event.action === "shell" && !event.escalated) {
    const symptom = symptomOf(call, cause);
    const named = failed ? lineMatching(endsOf(event.output), SANDBOX_NAMED) : undefined;
    const line = named ? (symptom ?? named) : sandboxed ? symptom : undefined;
    if (line) return { kind: "sandbox", line };
  }
  if (!cause) return undefined;
  // Tests that did run were started the right way, whatever errors they print.
  const printedByTests =
    MISUSE.has(cause.kind) && !isNamed(call, cause) && TESTS_PASSED.test(endsOf(event.output));
  return { kind: "cause", cause: printedByTests ? { ...cause, kind: "diagnostic" } : cause };
}
