import { mayBeAllowed, NETWORK, PORT } from "@/lib/detectors/failures/sandbox-wording";
import { code, listed } from "@/lib/detectors/text/phrases";
import { appendBlock } from "../append";
import { CODEX_CONFIG, withTomlValue } from "../settings-toml";
import { addSettings, CLAUDE_SETTINGS } from "./hooks";
import { addRule } from "./rule";
import { exactFact, fact, facts, sourcesOf, textOf, type Template } from "./template";
import type { Item } from "@/lib/advice/types";
import type { Settings } from "../settings-json";

const CODEX_RULES = ".codex/rules/debrief.rules";
const CODEX_SANDBOX = "sandbox_workspace_write";
/** A value that the shell would expand cannot be copied into a settings file. */
const PLAIN_ASSIGNMENT = /^([A-Za-z_]\w*)=([^\s$`~"']+)$/;
const REFUSED_HOST =
  /(?:https?:\/\/|(?:ENOTFOUND|EAI_AGAIN|host:?|lookup) ['"]?)((?:[a-z\d-]+\.)+[a-z]{2,})\b/i;
/** With any arguments, these run any program or write any file. */
const DOES_ANYTHING =
  /^(?:git|npx|env|xargs|eval|find|sed|awk|tee|cp|mv|ln|chmod|(?:docker|podman)(?: run| exec)?|(?:p?npm|yarn|bun|uv)(?: exec| dlx| x| run)?)$/;
const WIDENS = "That widens what agents may do unasked, so read it first.";

/** One change, in the terms of each client. A client that is absent has no setting narrow enough. */
interface Allowance {
  summary: string;
  claude?: Settings;
  codex: { path: string; change(text: string): string };
}

const codexSetting = (
  table: string,
  key: string,
  value: string | boolean | [string],
): Allowance["codex"] => ({
  path: CODEX_CONFIG,
  change: (text) => withTomlValue(text, table, key, value),
});

function codexRules(commands: string[]): Allowance["codex"] {
  const rules = commands.map(
    (command) => `prefix_rule(pattern = ${JSON.stringify(command.split(" "))}, decision = "allow")\n`,
  );
  return {
    path: CODEX_RULES,
    change(text) {
      const missing = rules.filter((rule) => !text.includes(rule));
      return missing.length > 0 ? appendBlock(text, missing.join("")) : text;
    },
  };
}

function allowanceFor(item: Item): Allowance | null {
  const [, name, value] = PLAIN_ASSIGNMENT.exec(exactFact(item, "prefix")) ?? [];
  if (name && value)
    return {
      summary: `Set ${code(name)} for every command.`,
      claude: { env: { [name]: value } },
      codex: codexSetting("shell_environment_policy.set", name, value),
    };

  const thing = exactFact(item, "thing");
  const commands = facts(item, "commands").filter((head) => mayBeAllowed(head) && !DOES_ANYTHING.test(head));
  const unsandboxed = { sandbox: { excludedCommands: commands.map((command) => `${command} *`) } };
  if (fact(item, "kind") === "approval")
    return commands.length === 0
      ? null
      : {
          summary: `Let ${listed(commands.map((command) => code(command)))} run without asking. ${WIDENS}`,
          // Where the sandbox refused it, an allow rule alone would only have it refused without a question.
          claude: fact(item, "cause")
            ? unsandboxed
            : { permissions: { allow: commands.map((command) => `Bash(${command} *)`) } },
          codex: codexRules(commands),
        };
  if (/^[~/]/.test(thing))
    return {
      summary: `Let sandboxed commands write to ${code(thing)}. ${WIDENS}`,
      claude: { sandbox: { filesystem: { allowWrite: [thing] } } },
      codex: codexSetting(CODEX_SANDBOX, "writable_roots", [thing]),
    };
  if (thing !== NETWORK && thing !== PORT) return null;

  const host = REFUSED_HOST.exec(fact(item, "cause"))?.[1];
  const network = thing === PORT ? { allowLocalBinding: true } : host && { allowedDomains: [host] };
  return {
    summary: `Allow ${thing} in the sandbox. ${WIDENS}`,
    claude: network ? { sandbox: { network } } : commands.length > 0 ? unsandboxed : undefined,
    codex: codexSetting(CODEX_SANDBOX, "network_access", true),
  };
}

export const sandboxFriction: Template = async (item, workspace) => {
  // The advice gives a rule where the command should keep asking, as `git push` should.
  if (item.rule) return addRule(item, workspace, item.rule);
  const allowance = allowanceFor(item);
  const prefix = exactFact(item, "prefix");
  if (!allowance && prefix) return addRule(item, workspace, `Start shell commands with \`${prefix}\`.`);
  if (!allowance) return { manual: "The logs do not show exactly enough what would have to be allowed." };

  const { summary, claude, codex } = allowance;
  const sources = sourcesOf(workspace);
  const texts = {
    ...(claude && sources.includes("claude-code") && (await addSettings(workspace, CLAUDE_SETTINGS, claude))),
    ...(sources.includes("codex") && { [codex.path]: codex.change(await textOf(workspace, codex.path)) }),
  };
  if (Object.keys(texts).length > 0) return { summary, texts };
  return { manual: "Debrief knows no setting of this client that would allow just that." };
};
