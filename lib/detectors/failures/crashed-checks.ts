// A check whose runner dies gives no result at all, and a pipe hides its exit status.
import type { Observation, Pattern, Wording } from "../detector";
import { cite, wastedCalls } from "../session/evidence";
import type { Call } from "../session/view";
import type { Command } from "../shell/classify";
import { nameOfCheck, runnable } from "../shell/runnable";
import { commonest } from "../text/details";
import { masked, readable } from "../text/mask";
import { code, shorten } from "../text/phrases";
import { TESTS_PASSED } from "./check-outcome";

const CRASH =
  /\bAssertion failed: .{3,100}|\binternal compiler error\b.{0,100}|^Fatal Python error: .{3,100}|^FATAL ERROR: .{3,100}|\bSegmentation fault\b|\bBus error\b/m;
/** Once a test has started, it may be the code under test that crashed. */
const TESTS_STARTED = /^\W*(?:Test [Cc]ase|FAIL|=== RUN|running \d+ tests?|collected \d+ item)|\d+ failed/m;
const LOOK_AROUND = 6;

function crashOf({ main, event }: Call): { command: Command; line: string } | undefined {
  const command = main.find(({ check }) => check);
  const line = command && CRASH.exec(event.output)?.[0];
  if (!command || !line || TESTS_PASSED.test(event.output) || TESTS_STARTED.test(event.output))
    return undefined;
  return { command, line };
}

/** Undefined unless a try just before or after it, with no edit between, crashed in the same way. */
export function crashedCheck(calls: Call[], position: number, root: string | null): Observation | undefined {
  const call = calls[position];
  const crash = call && crashOf(call);
  if (!crash) return undefined;
  const repeatsIn = (others: Call[]): boolean =>
    others.find((other) => other.changes || crashOf(other)?.line === crash.line)?.changes === false;
  const before = calls.slice(Math.max(0, position - LOOK_AROUND), position).reverse();
  if (!repeatsIn(before) && !repeatsIn(calls.slice(position + 1, position + 1 + LOOK_AROUND)))
    return undefined;
  return {
    key: `crash:${crash.command.head}:${masked(crash.line, root)}`,
    evidence: cite(call, crash.line),
    charges: wastedCalls([call]),
    severity: "medium",
    detail: {
      kind: "crash",
      command: shorten(readable(runnable(crash.command), root), 160),
      cause: shorten(readable(crash.line, root), 160),
      exposure: `ran:${crash.command.check}`,
    },
  };
}

export function wordCrashedCheck({ details, instructionFile }: Pattern): Wording {
  const [command = "", cause = ""] = ["command", "cause"].map((field) => commonest(details, field));
  const check = nameOfCheck(command);
  return {
    title: `Stop ${code(check, 36)} crashing with ${code(cause, 45)}`,
    seen: `${code(check)} crashed with ${code(cause, 120)}, and again when it was retried`,
    impact: "Those runs showed no result, so they checked nothing.",
    action: `Run ${code(command, 160)} by hand to see whether it crashes outside the agent too. Put a form that works in a script and name it in ${instructionFile}; until then, say there that this crash is known and that trying again does not help.`,
    weighs: "heavy",
    detail: { kind: "crash", command, cause },
  };
}
