import { addRule, type Pattern, type Wording } from "../detector";
import { isHarmful } from "../shell/harmful";
import { INTERPRETERS, SHELLS } from "../shell/programs";
import { commonest, commonValues, facts } from "../text/details";
import { code, listed } from "../text/phrases";

export const NETWORK = "network access";
export const PORT = "listening on a port";
/** Asking is the point for these, so they are never proposed for an allow list. */
const WORTH_ASKING =
  /^(?:git push|curl|wget|ssh|scp|kubectl|terraform|aws|gcloud|az|gh api)\b|publish|deploy|release|merge|delete/;

export function mayBeAllowed(head: string): boolean {
  return !WORTH_ASKING.test(head) && !INTERPRETERS.has(head) && !SHELLS.has(head) && !isHarmful(`${head} `);
}

/** Whoever may write to these can take keys, or have code run outside the sandbox. */
const GUARDED_PLACE =
  /^\/(?:etc|usr|s?bin|run|dev|root|private|System|Library)\b|^\/var\/run\b|^~\/(?:Library(?:\/(?:LaunchAgents|Keychains))?|bin|\.local(?:\/bin)?|\.config(?:\/(?:git|gh|gcloud|fish|opencode|systemd|autostart))?|\.(?:ssh|gnupg|aws|azure|kube|docker|claude(?:\.json)?|codex|gemini|gitconfig|git-credentials|\w*(?:rc|profile)|zshenv))$/;

function settingFor({ source }: Pattern, thing: string): string {
  const network = thing === NETWORK || thing === PORT;
  if (source === "codex")
    return `\`${network ? "network_access" : "writable_roots"}\` under \`[sandbox_workspace_write]\` in \`.codex/config.toml\``;
  return source === "claude-code" ? "`sandbox` in `.claude/settings.json`" : "the client's sandbox settings";
}

export function wordFriction(pattern: Pattern): Wording {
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
  const what = thing === NETWORK || thing === PORT ? thing : `writing to ${code(thing)}`;
  const seen = `${named} failed in the sandbox${thing ? `, which refused ${what},` : ""} with ${code(cause, 160)}`;
  const approved = details.some(({ approvedAfterwards }) => approvedAfterwards);
  const impact = details.every(({ approvedAfterwards }) => approvedAfterwards)
    ? "It then had to be approved and run again outside the sandbox."
    : "The command fails first, and then needs an approval or a workaround.";
  const isGuarded = GUARDED_PLACE.test(thing);
  // A writable .git lets an agent plant hooks that run outside the sandbox.
  if (
    thing &&
    thing !== ".git" &&
    !isGuarded &&
    !(approved && commands.length === 1 && (thing === NETWORK || thing === PORT))
  )
    return {
      title: `Allow ${what} in the sandbox`,
      seen,
      impact,
      action: `If you trust ${named} with it, allow ${what} through ${settingFor(pattern, thing)}.`,
      detail,
    };
  if (!isGuarded && commands.every(mayBeAllowed))
    return {
      title: `Let ${named} run outside the sandbox`,
      seen,
      impact,
      action: `If you trust ${named}, add an allow rule for it, and nothing broader, to the project's permission settings.`,
      detail: { ...detail, kind: "approval" },
    };
  return {
    title: `Have the agent ask before it tries ${named}`,
    seen,
    impact,
    ...addRule(pattern, `${named} cannot run in the sandbox: ask for approval at once.`),
    detail,
  };
}
