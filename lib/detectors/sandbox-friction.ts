import type { Detector, Observation, Pattern, Wording } from "./detector";
import { failingCommand } from "./failures/recovery";
import { cite, wastedCalls, wastedTurn } from "./session/evidence";
import type { Call, SessionView } from "./session/view";
import { ASSIGNMENT } from "./shell/classify";
import { isHarmful } from "./shell/harmful";
import { INTERPRETERS, SHELLS } from "./shell/programs";
import { commonest, commonValues, facts } from "./text/details";
import { readable } from "./text/mask";
import { withoutRoot } from "./text/paths";
import { code, listed, shorten } from "./text/phrases";

const MIN_PREFIXED = 4;
const MIN_APPROVED_SHARE = 0.9;
const NETWORK = "network access";
const PORT = "listening on a port";
/** Asking is the point for these, so they are never proposed for an allow list. */
const WORTH_ASKING =
  /^(?:git push|curl|wget|ssh|scp|kubectl|terraform|aws|gcloud|az|gh api)\b|publish|deploy|release|merge|delete/;
const WORKAROUND = /CACHE|TMP|HOME|PATH|_DIR|PROXY|^(?:source|\.|nvm|eval) /;
const SECRET_NAME = /KEY|TOKEN|SECRET|PASS|CREDENTIAL/i;

function refusedThing(line: string): string {
  if (/\b(?:listen|bind)\b/i.test(line)) return PORT;
  if (/resol|ENOTFOUND|EAI_AGAIN|network|dial tcp|connect/i.test(line)) return NETWORK;
  if (/\.git[\\/]/.test(line)) return ".git";
  return (
    /~\/(?:Library\/)?(?:(?:\.cache|Caches|\.local|\.config)\/)?[\w.-]+|(?<![\w.])\/[\w.-]+\/[\w.-]+/.exec(
      line,
    )?.[0] ?? ""
  );
}

function refusal(call: Call, root: string | null): Observation[] {
  if (call.problem?.kind !== "sandbox") return [];
  const cause = shorten(readable(call.problem.line, root), 160);
  const command = failingCommand(call)?.head ?? call.event.name;
  const thing = refusedThing(cause);
  const detail = facts({ kind: "refusal", thing, cause, commands: [command] });
  return [
    {
      key: `refusal:${thing || command}`,
      evidence: cite(call, call.problem.line),
      charges: wastedCalls([call]),
      severity: "medium",
      detail,
    },
  ];
}

function approvals(calls: Call[]): Observation[] {
  const asked = calls.flatMap((call) => {
    const command =
      call.event.escalated && call.event.status !== "pending" ? failingCommand(call) : undefined;
    return command ? [{ call, command }] : [];
  });
  return asked.flatMap(({ call, command: { head, text } }): Observation[] => {
    if (
      call.event.denial ||
      isHarmful(text) ||
      WORTH_ASKING.test(head) ||
      INTERPRETERS.has(head) ||
      SHELLS.has(head)
    )
      return [];
    const same = asked.filter(({ command }) => command.head === head);
    if (same.filter((other) => !other.call.event.denial).length < same.length * MIN_APPROVED_SHARE) return [];
    const detail = { kind: "approval", commands: [head] };
    return [
      {
        key: `approval:${head}`,
        evidence: cite(call),
        charges: wastedTurn(call),
        candidate: same.length < 3,
        detail,
      },
    ];
  });
}

function prefixOf({ commands: [first, second] }: Call): string | undefined {
  if (!first) return undefined;
  const assignment = first.typed
    .slice(0, 2)
    .find(
      (word) =>
        ASSIGNMENT.test(word) && (word === first.typed[0] || /^(?:env|export)$/.test(first.words[0] ?? "")),
    );
  const prefix =
    assignment ?? (second && /^(?:source|\.|nvm|eval)$/.test(first.program) ? first.text : undefined);
  const name = prefix?.split("=")[0] ?? "";
  return WORKAROUND.test(name) && !SECRET_NAME.test(name) ? prefix : undefined;
}

function prefixes({ calls, root }: SessionView): Observation[] {
  const users = new Map<string, Call[]>();
  for (const call of calls) {
    const name = prefixOf(call)?.split("=")[0];
    if (name) users.set(name, [...(users.get(name) ?? []), call]);
  }
  return [...users].flatMap(([name, using]): Observation[] => {
    const [first] = using;
    if (!first || using.length < MIN_PREFIXED) return [];
    const prefix = shorten(withoutRoot(prefixOf(first) ?? "", root), 120);
    return [
      {
        key: `prefix:${withoutRoot(name, root)}`,
        evidence: cite(first),
        count: using.length,
        detail: { kind: "prefix", prefix },
      },
    ];
  });
}

function settingFor({ source }: Pattern, thing: string): string {
  const network = thing === NETWORK || thing === PORT;
  if (source === "codex")
    return `\`${network ? "network_access" : "writable_roots"}\` under \`[sandbox_workspace_write]\` in \`.codex/config.toml\``;
  return source === "claude-code" ? "`sandbox` in `.claude/settings.json`" : "the client's sandbox settings";
}

function advise(pattern: Pattern): Wording {
  const { details } = pattern;
  const [kind = "", thing = "", cause = "", prefix = ""] = ["kind", "thing", "cause", "prefix"].map((field) =>
    commonest(details, field),
  );
  const commands = commonValues(details, "commands");
  const named = listed(commands.map((command) => code(command)));
  const detail = facts({ kind, thing, cause, prefix, commands, source: pattern.source });
  if (kind === "prefix")
    return {
      title: `Set ${code(prefix, 45)} once`,
      seen: `the agent put ${code(prefix)} in front of command after command`,
      impact:
        "Each session has to find this workaround again, and the prefix keeps allow rules from matching.",
      action: `Make ${code(prefix)} part of the environment that the client gives to commands in this project.`,
      detail,
    };
  if (kind === "approval")
    return {
      title: `Allow ${named} without asking`,
      seen: `the agent asked to run ${named} outside the sandbox, and was allowed`,
      impact: "The work stands still until somebody gives the same answer again.",
      action: `Add an allow rule for ${named} to the project's permission settings.`,
      detail,
    };
  const what =
    thing === NETWORK || thing === PORT ? thing : thing ? `writing to ${code(thing)}` : "what it needed";
  // A writable .git lets an agent plant hooks that run outside the sandbox.
  const narrow = thing === ".git" || thing === "";
  return {
    title: narrow ? `Add a sandbox rule for ${named}` : `Allow ${what} in the sandbox`,
    seen: `the sandbox refused ${named} ${what}, with ${code(cause, 120)}`,
    impact: "The command fails first, and then needs an approval or a workaround.",
    action: narrow
      ? `Add a rule that lets ${named} run outside the sandbox, and nothing broader.`
      : `If you trust ${named} with it, allow ${what} through ${settingFor(pattern, thing)}.`,
    detail,
  };
}

export const sandboxFriction: Detector = {
  id: "sandbox-friction",
  label: "Sandbox friction",
  description:
    "The sandbox refuses the same thing, the same approval is always given, or one workaround precedes every command.",
  category: "workflow",
  version: 1,
  exposure: "ran:shell",
  certainty: 0.8,
  ease: 0.9,
  detect: (session) => [
    ...session.calls.flatMap((call) => refusal(call, session.root)),
    ...approvals(session.calls),
    ...prefixes(session),
  ],
  advise,
};
