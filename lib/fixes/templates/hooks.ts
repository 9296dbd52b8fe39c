import { escapeRegExp } from "@/lib/core/text";
import { isHarmful } from "@/lib/detectors/shell/harmful";
import { withSettings, type Settings } from "../settings-json";
import { sourcesOf, textOf, type NewTexts, type Workspace } from "./template";

type Moment = "beforeCommand" | "afterEdit" | "beforeFinish";

interface HookHost {
  path: string;
  moments: Partial<Record<Moment, { event: string; matcher?: string }>>;
}

export const CLAUDE_SETTINGS = ".claude/settings.json";

/** These clients give a hook its event as JSON on standard input, and take exit status 2 as a refusal. */
const HOSTS: Record<string, HookHost | undefined> = {
  "claude-code": {
    path: CLAUDE_SETTINGS,
    moments: {
      beforeCommand: { event: "PreToolUse", matcher: "Bash" },
      afterEdit: { event: "PostToolUse", matcher: "Edit|Write" },
      beforeFinish: { event: "Stop" },
    },
  },
  codex: {
    path: ".codex/hooks.json",
    moments: { beforeCommand: { event: "PreToolUse", matcher: "Bash" }, beforeFinish: { event: "Stop" } },
  },
  "gemini-cli": {
    path: ".gemini/settings.json",
    moments: {
      beforeCommand: { event: "BeforeTool", matcher: "run_shell_command" },
      afterEdit: { event: "AfterTool", matcher: "replace|write_file" },
      beforeFinish: { event: "AfterAgent" },
    },
  },
};

const quote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

const DOES_MORE =
  /[`;|<>]|\$\(|(?<!&)&(?!&)|:\/\/|\b(?:curl|wget|eval|ssh|git (?:push|commit)|publish|deploy)\b/;

/** A hook runs unasked and outside the sandbox, so of a log's commands only a plain one may become one. */
export function mayRunInHook(command: string): boolean {
  return command !== "" && !isHarmful(command) && !DOES_MORE.test(command);
}

export async function addSettings(workspace: Workspace, path: string, settings: Settings): Promise<NewTexts> {
  return { [path]: withSettings(path, await textOf(workspace, path), settings) };
}

/** The hook is one line in the settings, because a fix may not write scripts. */
export async function addHook(workspace: Workspace, moment: Moment, command: string): Promise<NewTexts> {
  const texts: NewTexts = {};
  for (const source of sourcesOf(workspace)) {
    const host = HOSTS[source];
    const { event, matcher } = host?.moments[moment] ?? {};
    if (!host || !event) continue;
    const hooks = { [event]: [{ matcher, hooks: [{ type: "command", command }] }] };
    Object.assign(texts, await addSettings(workspace, host.path, { hooks }));
  }
  return texts;
}

/** Refuses a command, alone or in a chain. `allowed` is a longer form of it that must still pass. */
export function blockCommand(
  workspace: Workspace,
  command: string,
  message: string,
  allowed = "",
): Promise<NewTexts> {
  const asInJson = escapeRegExp(JSON.stringify(command).slice(1, -1));
  const end = allowed.startsWith(`${command} `) ? ` *["&;|]` : `[" &;|]`;
  const pattern = `"command": ?"([^"]*[&;|] *)?${asInJson}${end}`;
  const hook = `if grep -qE ${quote(pattern)}; then printf '%s\\n' ${quote(message)} >&2; exit 2; fi`;
  return addHook(workspace, "beforeCommand", hook);
}

/** Sends the agent back, once, if it leaves changes that fail the check. */
export function checkBeforeFinish(workspace: Workspace, check: string): Promise<NewTexts> {
  const skip = `grep -qE '"stop_hook_active": ?true' || [ -z "$(git status --porcelain)" ]`;
  return addHook(workspace, "beforeFinish", `${skip} || sh -c ${quote(check)} >&2 || exit 2`);
}

/** For a rule that no command can check. Only Claude Code can ask a model in a hook. */
export async function judgeBeforeFinish(workspace: Workspace, rule: string): Promise<NewTexts> {
  if (!sourcesOf(workspace).includes("claude-code")) return {};
  const prompt = `The rule: ${rule}\nLet the agent stop, unless stop_hook_active is false and its last turn clearly broke the rule; then say how.\n$ARGUMENTS`;
  return addSettings(workspace, CLAUDE_SETTINGS, {
    hooks: { Stop: [{ hooks: [{ type: "prompt", prompt }] }] },
  });
}
