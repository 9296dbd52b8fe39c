import type { ToolEvent } from "@/lib/logs/transcript/events";
import { wentThrough } from "@/lib/logs/transcript/results";
import { endsOf } from "./output-ends";

const ANNOUNCEMENT =
  /^(?:<tool_use_error>)?(?:Error: )?(?:(?:Pre|Post)ToolUse\S* hook (?:blocking )?error|Hook \S+ (?:denied|blocked)|(?:\w+ ){0,3}(?:blocked|denied) by (?:an? |the )?(?:\w+ )?(?:hook|policy|rule)|Tool execution blocked|Stop hook feedback|BLOCKED(?=:))(?: this tool)?[:.]?\s*(?:\[[^\]\n]*\]:\s*)?/i;

/** The client's own words, where a hook gave none. */
export const NO_REASON = /^Hook \S+ (?:denied|blocked) this tool/i;

/** Claude Code's own guard rail, which no project sets or can change. */
const OF_THE_CLIENT = /^(?:<tool_use_error>)?Blocked: (?:standalone )?sleep \d/;

/** Nobody was there to approve the call: that is a missing permission, not a rule. */
export const NOT_GRANTED = /haven't granted|requires? approval|auto-denied|temporarily unavailable/i;

/** What a hook or rule said, if this text is its refusal. It is an exact span of the text. */
export function hookMessageIn(text: string): string | undefined {
  const opening = text.slice(0, 1000).trimStart();
  const announcement = ANNOUNCEMENT.exec(opening)?.[0];
  return announcement ? firstLine(opening.slice(announcement.length)) || announcement.trim() : undefined;
}

/** A line in which a hook refuses something, or a tool says that hooks are not running. */
const IN_OUTPUT =
  /^(?:<system-reminder>\s*)?(?:(?:Pre|Post)ToolUse\S* hook (?:blocking )?error|(?:Script error: *|Error: )?(?:Command|Tool call) blocked by \w+ hook).*|^(?:\S+ )?(?:WARN(?:ING)?|[Ww]arning|hint):? .*\b(?:no hooks|hooks? (?:was|were|is|are) (?:ignored|skipped|not)|skipping \S+ hook)\b.*/m;

/** Such a line in the output of a call that the log counts as a success. */
export function hookLineInOutput(call: ToolEvent): string | undefined {
  return wentThrough(call) ? IN_OUTPUT.exec(endsOf(call.output))?.[0].slice(0, 300).trim() : undefined;
}

function firstLine(text: string): string {
  return (text.slice(0, 400).trimStart().split("\n", 1)[0] ?? "").trim();
}

/** Some clients log a blocked call as a success, so the status alone does not tell. */
export function hookMessageOf(call: ToolEvent): string | undefined {
  const { output, denial, action } = call;
  if ((action === "read" && wentThrough(call)) || OF_THE_CLIENT.test(output)) return undefined;
  if (!denial || denial.by === "person") return hookMessageIn(output);
  const message = denial.reason && output.includes(denial.reason) ? denial.reason : output;
  return hookMessageIn(message) ?? (firstLine(message) || undefined);
}
