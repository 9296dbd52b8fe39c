import { addRule, type Pattern, type Wording } from "../detector";
import { commandOfRule } from "../shell/allow-rule";
import { commonest, commonValues, facts } from "../text/details";
import { code, listed } from "../text/phrases";
import type { FindingDetail } from "../finding";

export const NETWORK = "network access";
export const SIGNED_OUT = /^not logged in/i;
export const PORT = "listening on a port";

/** Codex has one switch for the network, and one list of folders, of which a project's replaces a person's. */
export const CODEX_NETWORK =
  "Codex has no setting for just that: `network_access = true` under `[sandbox_workspace_write]` lets every sandboxed command connect to any host, and send it any file that it can read.";
export const codexFolders = (folders: string): string =>
  `add ${folders} to \`writable_roots\` under \`[sandbox_workspace_write]\` in your own \`~/.codex/config.toml\``;

/** Whoever may write to these can take keys, or have code run outside the sandbox. */
const GUARDED_PLACE =
  /^\/(?:etc|usr|s?bin|run|dev|root|private|System|Library)\b|^\/var\/run\b|^~\/(?:Library(?:\/(?:LaunchAgents|Keychains))?|bin|\.local(?:\/bin)?|\.config(?:\/(?:git|gh|gcloud|fish|opencode|systemd|autostart))?|\.(?:ssh|gnupg|aws|azure|kube|docker|claude(?:\.json)?|codex|gemini|gitconfig|git-credentials|\w*(?:rc|profile)|zshenv))$/;

function allowAction({ source }: Pattern, named: string, what: string, folders: string): string {
  if (source === "codex")
    return folders
      ? `If you trust ${named} with it, ${codexFolders(folders)}.`
      : `Approve ${named} when it asks, or decide to open the network. ${CODEX_NETWORK}`;
  const setting =
    source === "claude-code" ? "`sandbox` in `.claude/settings.json`" : "the client's sandbox settings";
  return `If you trust ${named} with it, allow ${what} through ${setting}.`;
}

function wordSignedOut(pattern: Pattern, details: FindingDetail[]): Omit<Wording, "detail"> {
  const program = code(commonest(details, "commands"));
  // A command that once needed the network has no place in a line about logins.
  const all = commonValues(details, "commands", 5);
  // A tool's bare name would take its other, harmless parts out of the sandbox too.
  const narrowest = all.filter((command) => !all.some((other) => other.startsWith(`${command} `)));
  const named = listed(narrowest.slice(0, 3).map((command) => code(command)));
  const needsNetwork = pattern.details.some((one) => one.kind === "refusal" && !details.includes(one));
  return {
    title: `Have the agent leave the sandbox for ${named}${needsNetwork ? ", and for the network" : ""}`,
    seen: `commands that need a login or the network failed in the sandbox, most often ${program} with ${code(commonest(details, "cause"))}`,
    impact:
      "The sandbox hides the keychain and the network, so the agent takes a valid login for a missing one.",
    ...addRule(
      pattern,
      `If your commands run in a sandbox, ask to run ${named} outside it${needsNetwork ? ", and any command that fails to reach the network" : ""}. A sandbox can hide stored logins, so “Not logged in” there does not mean that the login has expired.`,
    ),
  };
}

/** The figures of a refusal's item include some of what was done to avoid it, so its words say which. */
export function wordFriction(pattern: Pattern): Wording {
  const wording = wordCause(pattern);
  const has = (kind: string): boolean => pattern.details.some((detail) => detail.kind === kind);
  if (!has("refusal")) return wording;
  const ways = [
    ...(has("prefix") ? [`put ${code(commonest(pattern.details, "prefix"))} before a command`] : []),
    ...(has("approval") ? ["asked to leave the sandbox"] : []),
  ];
  const asked = has("approval") || pattern.details.some(({ askedToo }) => askedToo);
  const counted = [
    ...(has("prefix") ? ["commands with that prefix"] : []),
    ...(asked ? ["approvals that an allow rule would spare"] : []),
  ];
  if (counted.length === 0) return wording;
  return {
    ...wording,
    seen: ways.length > 0 ? `${wording.seen}, or the agent ${ways.join(" or ")} to avoid that` : wording.seen,
    impact: `${wording.impact} The count includes ${counted.join(" and ")}.`,
  };
}

function wordCause(pattern: Pattern): Wording {
  // A refusal names the cause, of which approvals and prefixes are the results.
  const refusals = pattern.details.filter(({ kind }) => kind === "refusal");
  const details = refusals.length > 0 ? refusals : pattern.details;
  const [kind = "", thing = "", cause = "", prefix = ""] = ["kind", "thing", "cause", "prefix"].map((field) =>
    commonest(details, field),
  );
  const commands = commonValues(details, "commands");
  const allow = commonValues(details, "allow");
  const folders = commonValues(details, "folder");
  const named = listed(commands.map((command) => code(command)));
  const allowed = listed(allow.map((rule) => code(commandOfRule(rule))));
  const detail = facts({ kind, thing, cause, prefix, commands, allow, folders, source: pattern.source });
  if (kind === "prefix")
    return {
      title: `Set ${code(prefix, 45)} once`,
      seen: `the agent put ${code(prefix)} in front of command after command`,
      impact: "Such a prefix can keep allow rules from matching.",
      action: `Make ${code(prefix)} part of the environment that the client gives to commands in this project.`,
      // A tool of one person's is called so on purpose, and no refusal shows any harm in it.
      ...(/~\/|\$HOME/.test(prefix) && { fixOwner: "person", certainty: 0.45 }),
      detail,
    };
  if (kind === "approval")
    return {
      title: `Allow ${allowed || named} without asking`,
      seen: `the agent asked to run ${named} outside the sandbox, and was allowed`,
      impact: "The work stands still until somebody gives the same answer again.",
      action: `Add an allow rule for ${allowed || named} to the project's permission settings.`,
      detail,
    };
  const signedOut = details.filter((one) => SIGNED_OUT.test(String(one.cause)));
  if (signedOut.length * 2 >= details.length) return { ...wordSignedOut(pattern, signedOut), detail };
  const isNetwork = thing === NETWORK || thing === PORT;
  const places = listed(folders.map((folder) => code(folder)));
  const what = isNetwork ? thing : `writing to ${places || code(thing)}`;
  const seen = `${named} failed in the sandbox${thing ? `, which refused ${what},` : ""} with ${code(cause, 160)}`;
  const approved = details.some(({ approvedAfterwards }) => approvedAfterwards);
  const impact = details.every(({ approvedAfterwards }) => approvedAfterwards)
    ? "It then had to be approved and run again outside the sandbox."
    : "It takes an approval or a workaround to run it.";
  const isGuarded = GUARDED_PLACE.test(thing);
  const mayLeave = !isGuarded && details.every((one) => one.allow !== undefined);
  // `.git` has no folder here: writable, it lets an agent plant hooks that run outside the sandbox.
  if (isNetwork ? !(approved && mayLeave && commands.length === 1) : folders.length > 0 && !isGuarded)
    return {
      title:
        isNetwork && pattern.source === "codex"
          ? `Decide whether the sandbox should allow ${what}`
          : `Allow ${what} in the sandbox`,
      seen,
      impact,
      action: allowAction(pattern, named, what, places),
      fixOwner: pattern.source === "codex" && places ? "person" : undefined,
      detail,
    };
  if (mayLeave)
    return {
      title: `Let ${allowed} run outside the sandbox`,
      seen,
      impact,
      action: `If you trust ${allowed}, add an allow rule for it, and nothing broader, to the project's permission settings.`,
      // The last session that was refused may have ended that for good.
      certainty: details[0]?.mayBeKept ? 0.45 : undefined,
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
