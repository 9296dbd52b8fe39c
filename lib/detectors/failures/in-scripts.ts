// Codex runs several commands from one script, and logs their results as JSON in a call that counts as a success.
import { z } from "zod";
import { tryParseJson } from "@/lib/platform/utils/json";
import type { ToolStep } from "../session/tool-step";
import { classifyShell, mainCommands } from "../shell/classify";
import { CHECK_FAILED } from "./check-outcome";
import { endsOf } from "./output-ends";
import { type Problem, problemOf } from "./problem";

const RESULT =
  /"(?:exit_code": ?[1-9]\d*|session_id": ?\d+),[^{}]{0,80}?"output": ?"((?:[^"\\]|\\[^u]|\\u\w{4}){1,1400})/;
const COMMAND = /\bcmd"?: ?("(?:[^"\\]|\\.){1,2000}")/g;
const LOOK_BACK = 3;
const text = z.string();
const scriptInput = z.object({ script: text });

function linesOf({ event }: ToolStep): string[] {
  if (event.action === "shell") return [event.subject];
  const script = tryParseJson(scriptInput, event.input)?.script ?? event.input;
  return [...script.matchAll(COMMAND)].flatMap(([, literal = ""]) => tryParseJson(text, literal) ?? []);
}

/** The command that failed in a script, or in the wait for one, as if it had been a call of its own. */
export function failedInScript<Call extends ToolStep & { problem?: Problem }>(
  calls: Call[],
  position: number,
): Call | undefined {
  const call = calls[position];
  if (!call || (call.event.action !== "other" && call.event.action !== "wait")) return undefined;
  const [result = "", logged] = RESULT.exec(call.event.output) ?? [];
  // A script that prints a single result is read with that result's text, and without its status.
  const isUnwrapped =
    !result &&
    call.event.input.includes("exec_command") &&
    !call.event.output.includes('"output":') &&
    CHECK_FAILED.test(endsOf(call.event.output));
  const output = isUnwrapped ? call.event.output : logged && tryParseJson(text, `"${logged}"`);
  if (!output) return undefined;
  const started = calls
    .slice(Math.max(0, position - LOOK_BACK), position + 1)
    .findLast(({ event }) => event.action !== "wait");
  const lines = started && (started === call || !started.problem) ? linesOf(started) : [];
  const checks = lines.filter((line) => classifyShell(line).some(({ check }) => check));
  // With no exit status, only a check's output says that it has failed.
  const suspects = checks.length === 0 && result.startsWith('"exit_code') ? lines : checks;
  // Of several, only the output can tell which one printed it.
  const words = new Set(output.split(/[^\w-]+/));
  const isNamed = (line: string): boolean =>
    mainCommands(classifyShell(line)).some(({ program }) => words.has(program));
  const [subject, other] = suspects.length > 1 ? suspects.filter(isNamed) : suspects;
  if (!subject || other) return undefined;
  const commands = classifyShell(subject);
  const event: ToolStep["event"] = {
    ...call.event,
    ...{ action: "shell", status: "failed", subject, output, outputChars: output.length },
    escalated: started?.event.escalated || started?.event.input.includes("require_escalated") || undefined,
  };
  const failed = { ...call, event, commands, main: mainCommands(commands) };
  return { ...failed, problem: problemOf(failed, true) };
}
