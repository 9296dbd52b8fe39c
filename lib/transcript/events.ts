interface EventBase {
  /** Stable across imports, and equal in every copy of the event within its source. */
  key: string;
  /** Unix milliseconds, or null where the log has no time. File order is the true order. */
  at: number | null;
  /** The request that produced this reply, thought or call. */
  requestKey?: string;
  /** The source's id of the session that the log names as this copy's origin. */
  statedOrigin?: string;
}

/**
 * `typed` and `headless` count as prompts. `command` is a slash command, `shell` a command that the person
 * ran, and `delegated` a task that a program wrote for a subagent.
 */
export type PromptOrigin = "typed" | "headless" | "command" | "shell" | "delegated";

export interface PromptEvent extends EventBase {
  kind: "prompt";
  origin: PromptOrigin;
  text: string;
  /** The slash command's name, without the slash. */
  command?: string;
}

export interface ReplyEvent extends EventBase {
  kind: "reply" | "thinking";
  text: string;
}

/** What a tool does, whatever its client calls it. `plan` covers plans, to-do lists and questions. */
export type ToolAction =
  | "shell"
  | "read"
  | "search"
  | "list"
  | "edit"
  | "web"
  | "agent"
  | "skill"
  | "plan"
  | "wait"
  | "mcp"
  | "other";

/** Only `failed` counts as a failure. `denied`: refused, see `denial`. `cancelled`: a sibling failed. */
export type ToolStatus = "pending" | "ok" | "failed" | "denied" | "interrupted" | "cancelled";

export interface FileEdit {
  path: string;
  /** Lines that start with `+`, `-`, a space or `@@`. */
  diff: string;
}

export interface ToolResult {
  status: ToolStatus;
  output: string;
  /** Length of the whole output, before the client or Debrief cut it. */
  outputChars: number;
  /** Length of what the model was given, where the client cut the output. */
  sentChars?: number;
  exitCode?: number;
  endedAt?: number;
  /** `reason` is what the person typed, or the message of the rule or hook. */
  denial?: { by: "person" | "rule" | "hook"; reason?: string };
  /** The source's id of the subagent thread that this call started. */
  childThread?: string;
}

export interface ToolEvent extends EventBase, ToolResult {
  kind: "tool";
  name: string;
  action: ToolAction;
  /** The one thing that the call is about: its command, path, pattern, URL, skill or agent type. */
  subject: string;
  /** The arguments that `subject` and `edits` do not hold, as JSON, or an empty string. */
  input: string;
  /** The file or folder that is read, searched, listed or edited. */
  path?: string;
  /** Which part of the file was read, such as `100+50`. */
  range?: string;
  cwd?: string;
  edits?: FileEdit[];
  /** The call asked to run outside the sandbox. */
  escalated?: boolean;
}

export interface InterruptEvent extends EventBase {
  kind: "interrupt";
  text: string;
}

export interface CompactionEvent extends EventBase {
  kind: "compaction";
  trigger: "auto" | "manual" | "unknown";
  /** The summary that replaced the context, where the log has it. */
  text: string;
}

/** Something that the client did or said. `hook` is a hook that blocked something other than a call. */
export interface NoticeEvent extends EventBase {
  kind: "notice";
  topic: "api-error" | "hook" | "model-switch" | "resume" | "task" | "injected";
  text: string;
}

export type SessionEvent =
  PromptEvent | ReplyEvent | ToolEvent | InterruptEvent | CompactionEvent | NoticeEvent;

export function isHumanPrompt(event: SessionEvent): event is PromptEvent {
  return event.kind === "prompt" && (event.origin === "typed" || event.origin === "headless");
}

/** The text that quotes are taken from and checked against. */
export function eventText(event: SessionEvent): string {
  if (event.kind !== "tool") return event.text;
  const diffs = event.edits?.map((edit) => edit.diff) ?? [];
  return [event.subject, event.input, ...diffs, event.output].filter(Boolean).join("\n");
}
