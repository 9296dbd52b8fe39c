import { appendBlock } from "../append";
import { CODEX_CONFIG, withTomlValue } from "../settings-toml";
import { addSettings, CLAUDE_SETTINGS } from "./hooks";
import { addRule } from "./rule";
import {
  exactFact,
  fact,
  facts,
  sourcesOf,
  textOf,
  type NewTexts,
  type Template,
  type Workspace,
} from "./template";

const CODEX_RULES = ".codex/rules/debrief.rules";
const CODEX_SANDBOX = "sandbox_workspace_write";
/** A value that the shell would expand cannot be copied into a settings file. */
const PLAIN_ASSIGNMENT = /^([A-Za-z_]\w*)=([^\s$`~"']+)$/;

interface Friction {
  kind: string;
  thing: string;
  commands: string[];
  variable?: { name: string; value: string };
}

const isFolder = (thing: string): boolean => /^[~/]/.test(thing);

function forClaude(workspace: Workspace, { kind, thing, commands, variable }: Friction): Promise<NewTexts> {
  const add = (settings: Record<string, unknown>): Promise<NewTexts> =>
    addSettings(workspace, CLAUDE_SETTINGS, settings);
  if (variable) return add({ env: { [variable.name]: variable.value } });
  if (kind === "approval")
    return add({ permissions: { allow: commands.map((command) => `Bash(${command} *)`) } });
  if (isFolder(thing)) return add({ sandbox: { filesystem: { allowWrite: [thing] } } });
  if (thing.includes("port")) return add({ sandbox: { network: { allowLocalBinding: true } } });
  return add({ sandbox: { excludedCommands: commands.map((command) => `${command} *`) } });
}

async function forCodex(workspace: Workspace, { thing, commands, variable }: Friction): Promise<NewTexts> {
  const config = await textOf(workspace, CODEX_CONFIG);
  if (variable)
    return {
      [CODEX_CONFIG]: withTomlValue(config, "shell_environment_policy.set", variable.name, variable.value),
    };
  if (isFolder(thing))
    return { [CODEX_CONFIG]: withTomlValue(config, CODEX_SANDBOX, "writable_roots", [thing]) };
  if (/network|port/.test(thing))
    return { [CODEX_CONFIG]: withTomlValue(config, CODEX_SANDBOX, "network_access", true) };

  const rules = await textOf(workspace, CODEX_RULES);
  const missing = commands
    .map((command) => `prefix_rule(pattern = ${JSON.stringify(command.split(" "))}, decision = "allow")\n`)
    .filter((rule) => !rules.includes(rule));
  return { [CODEX_RULES]: missing.length > 0 ? appendBlock(rules, missing.join("")) : rules };
}

export const sandboxFriction: Template = async (item, workspace) => {
  const kind = fact(item, "kind");
  const [, name, value] = PLAIN_ASSIGNMENT.exec(exactFact(item, "prefix")) ?? [];
  const variable = name && value ? { name, value } : undefined;
  if (kind === "prefix" && !variable)
    return addRule(item, workspace, `Start shell commands with \`${fact(item, "prefix")}\`.`);

  const friction = { kind, thing: exactFact(item, "thing"), commands: facts(item, "commands"), variable };
  const sources = sourcesOf(workspace);
  const texts = {
    ...(sources.includes("claude-code") && (await forClaude(workspace, friction))),
    ...(sources.includes("codex") && (await forCodex(workspace, friction))),
  };
  const paths = Object.keys(texts).join(" and ");
  if (!paths) return { manual: "Debrief writes sandbox settings for Claude Code and Codex only." };
  const summary = variable
    ? `Set \`${name}\` in ${paths}.`
    : `Allow it in ${paths}. This widens what agents may do unasked, so read it first.`;
  return { summary, texts };
};
