import type { Transcript } from "@/lib/transcript/transcript";
import type { Call } from "../session/view";
import { type Cause, findCause } from "./causes";
import { hookMessageOf } from "./hook-message";
import { missingPathOf } from "./missing-path";

/** What went wrong in a call. Each kind belongs to one detector, so that nothing is reported twice. */
export type Problem =
  | { kind: "hook"; line: string }
  | { kind: "missing-path"; line: string; path: string }
  | { kind: "sandbox"; line: string }
  | { kind: "cause"; cause: Cause };

const SANDBOX_SYMPTOM =
  /not permitted|EPERM|EROFS|Read-only file system|resolve host|name resolution|ENOTFOUND|EAI_AGAIN|unreachable|dial tcp|error connecting to/i;
export const SANDBOX_NAMED =
  /^.{0,200}(?:sandbox(?:_violations|\(denied| (?:denied|blocked|restrictions?))|(?:failed in|(?:blocked|denied) by(?: the)?) sandbox|blocked by network allowlist).{0,200}/im;

const SHORT_OUTPUT = 1500;
const CLEAR_CAUSES = new Set(["missing-program", "usage", "wrong-folder", "missing-module", "environment"]);

/** A pipe or a later command hid the exit status, but the output says plainly that this line failed. */
function hiddenCause({ event, commands, main }: Call): Cause | undefined {
  if (commands.length < 2) return undefined;
  const onlyLooks = main.every(({ kind }) => kind === "read" || kind === "search");
  const cause = findCause(onlyLooks ? event.output.slice(0, 300) : event.output);
  if (!cause) return undefined;
  if (cause.kind === "formatting") return main.some(({ check }) => check) ? cause : undefined;
  if (!CLEAR_CAUSES.has(cause.kind)) return undefined;

  // Files and logs that are being read hold error text too.
  if (onlyLooks) {
    const signed = ({ program }: { program: string }): boolean =>
      cause.kind === "missing-program" ? cause.name === program : cause.line.startsWith(`${program}: `);
    return commands.some(signed) && cause.kind !== "environment" ? cause : undefined;
  }
  const named = commands.some(({ words }) => words.includes(cause.name ?? ""));
  const passed = /\b[1-9]\d* pass(?:ed|ing)?\b/.test(event.output);
  return named || (event.outputChars < SHORT_OUTPUT && !passed) ? cause : undefined;
}

export function problemOf(call: Call, { source }: Transcript): Problem | undefined {
  const { event } = call;
  const hookLine = hookMessageOf(event);
  if (hookLine) return { kind: "hook", line: hookLine };
  const failed = event.status === "failed";
  if (!failed && (event.status !== "ok" || event.action !== "shell")) return undefined;

  const missing = missingPathOf(call);
  if (missing) return { kind: "missing-path", ...missing };

  const cause = failed ? findCause(event.output) : hiddenCause(call);
  if (event.action === "shell" && !event.escalated) {
    // Codex runs commands in a sandbox by default, and its refusals look like any other system error.
    const symptom = cause && SANDBOX_SYMPTOM.test(cause.line) ? cause.line : undefined;
    const named = failed ? SANDBOX_NAMED.exec(event.output)?.[0] : undefined;
    const line = named ? (symptom ?? named) : source === "codex" ? symptom : undefined;
    if (line) return { kind: "sandbox", line };
  }
  return cause && { kind: "cause", cause };
}
