// Which failures are the same one.
import { maskSecrets } from "@/lib/platform/secrets/secrets";
import { masked } from "../text/mask";
import { brokenServerOf } from "./broken-server";
import { SIGNING_KEY } from "./commit-failures";
import { usageGroups, usageKey } from "./guessed-usage";
import { managerOf } from "./managed-tools";
import { type ShellFailure } from "./normal-work";
import { sameErrorGroups, sentenceOf, speakerOf } from "./same-error";

const VIA = " via ";
const GENERATES = /\b(?:generate|codegen|gen|xcodegen)\b/;

/** The check names something else each time, until the generator has seen the new files. */
export const lacksGenerator = ({ command, cause, recovery }: ShellFailure): boolean =>
  /other|diagnostic/.test(cause.kind) && !!command.check && GENERATES.test(recovery?.after ?? "");

export const viaManager = (launch?: string): string => (launch ? VIA + managerOf(launch) : "");

export const viaWrapper = (wrapper?: string): string => (wrapper ? `${VIA}wrapper ${wrapper}` : "");

export function keyOf(failure: ShellFailure, root: string | null): string {
  const { cause, command, recovery } = failure;
  const { kind, name, line } = cause;
  if (kind === "missing-module" && recovery?.instead)
    return `${kind}:${name?.toLowerCase()}${VIA}${masked(maskSecrets(recovery.instead), root)}`;
  if (kind === "formatting" || kind === "commit-message") return kind;
  if (kind === "timeout") return `timeout:${command.head}`;
  if (kind === "usage") return usageKey(command, cause);
  if (lacksGenerator(failure)) return `generator:${masked(maskSecrets(recovery?.after ?? ""), root)}`;
  const speaker = speakerOf(command, cause);
  if (speaker) return `said:${speaker}:${sentenceOf(masked(line, root))}`;
  return `${kind}:${name?.toLowerCase() ?? masked(line, root)}`;
}

/** Errors that had no kind of their own, as their keys read then and now. */
const RENAMED: [old: RegExp, key: string][] = [
  [/^other:.*no library targets found/, "usage:cargo:lib"],
  [/^other:.* =+ not found/, "shell:zsh-equals"],
  [/^other:.*(?:1password|failed to write commit object)|^environment:gpg failed to sign/i, SIGNING_KEY],
  [/^other:.*does not match go tool version/, "environment:does not match go tool version"],
  [/^other:.*projects \(classic\) is being deprecated/, "too-old:gh"],
  [/^other:.*squash merges are not allowed/, "declined:gh-no-squash"],
  [/^other:.*rebase merges are not allowed/, "declined:gh-no-rebase"],
  [/^other:.*merge commits are not allowed/, "declined:gh-no-merge"],
  [
    /^other:fatal: '(?:main|master)' is already (?:used by worktree|checked out)/,
    "declined:branch-in-worktree",
  ],
];

export const currentKey = (key: string): string => RENAMED.find(([old]) => old.test(key))?.[1] ?? key;

export function sameFailures(keys: string[]): string[][] {
  const groups = new Map<string, string[]>();
  for (const key of keys) {
    // The wrong environment lacks another module or program each time, so those join by the name and by the cure.
    // So do the options that one wrapper refuses.
    const parts = /^missing-(?:module|program):|^usage:.* via /.test(key) ? key.split(VIA) : usageGroups(key);
    for (const part of parts) groups.set(part, [...(groups.get(part) ?? []), key]);
  }
  // The tools of one server share their parameters, and so their faults.
  for (const key of keys) {
    const server = /^tool:(mcp__.+?)__.*invalid (?:arguments|param)/.exec(key)?.[1];
    const [, tool = "", error = ""] = /^tool:([^:]+):(.*)/.exec(key) ?? [];
    const broken = brokenServerOf(tool, error);
    const group = server ?? (broken && `broken:${broken}`);
    if (group) groups.set(group, [...(groups.get(group) ?? []), key]);
  }
  // An older version had one key for all ignored paths. Its item goes to the commonest.
  const ignored = [/^other:.*paths are ignored/i, /^ignored:/].flatMap(
    (pattern) => keys.find((key) => pattern.test(key)) ?? [],
  );
  return [...groups.values(), ...sameErrorGroups(keys), ...(ignored.length > 1 ? [ignored] : [])];
}
