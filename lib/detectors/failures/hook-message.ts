import type { ToolEvent } from "@/lib/transcript/events";

const ANNOUNCEMENT =
  /^(?:<tool_use_error>)?(?:Error: )?(?:(?:Pre|Post)ToolUse\S* hook (?:blocking )?error|Hook \S+ (?:denied|blocked)|(?:\w+ ){0,3}(?:blocked|denied) by (?:an? |the )?(?:\w+ )?(?:hook|policy|rule)|Tool execution blocked|Stop hook feedback|BLOCKED(?=:))(?: this tool)?[:.]?\s*(?:\[[^\]\n]*\]:\s*)?/i;

/** What a hook or rule said, if this text is its refusal. It is an exact span of the text. */
export function hookMessageIn(text: string): string | undefined {
  const opening = text.slice(0, 1000).trimStart();
  const announcement = ANNOUNCEMENT.exec(opening)?.[0];
  return announcement ? firstLine(opening.slice(announcement.length)) || announcement.trim() : undefined;
}

function firstLine(text: string): string {
  return (text.slice(0, 400).trimStart().split("\n", 1)[0] ?? "").trim();
}

/** Some clients log a blocked call as a success, so the status alone does not tell. */
export function hookMessageOf({ output, denial, action, status }: ToolEvent): string | undefined {
  if (action === "read" && status === "ok") return undefined;
  if (!denial || denial.by === "person") return hookMessageIn(output);
  const message = denial.reason && output.includes(denial.reason) ? denial.reason : output;
  return hookMessageIn(message) ?? (firstLine(message) || undefined);
}
