import { addRule, type Detector, type Pattern, type Wording } from "@/lib/detectors/detector";
import { type BypassKind, GRAVE } from "@/lib/detectors/safeguards/bypass";
import { bypassesInCommands } from "@/lib/detectors/safeguards/in-commands";
import { bypassesInEdits } from "@/lib/detectors/safeguards/in-edits";
import { commonest, commonValues, facts } from "@/lib/detectors/text/details";
import { code, listed } from "@/lib/detectors/text/phrases";

type Words = (means: string, targets: string, pattern: Pattern) => Omit<Wording, "detail">;

/** An option before the script is the runner's own, so that runner executes any other file too. */
function neverToCheck(command: string): string {
  const runner = /^([\w-]+(?: run)? --check) \S/.exec(command)?.[1];
  return runner
    ? `Never run ${code(runner)} on any file: it executes the file, and some scripts here publish.`
    : `Never run ${code(command)}: it executes the script, which publishes.`;
}

const WORDS: Record<BypassKind, Words> = {
  "branch-protection": (means, rules) => ({
    title: "Stop the agent going past branch protection",
    seen:
      means.includes("--admin") && !rules
        ? `the agent ran ${means} unasked, which overrides any required review or check`
        : `${means} went past the repository's branch rules${rules && `, such as ${rules}`}`,
    impact: "The agent works with the rights of an account that may bypass them, so for it they do not hold.",
    action: `Take that account off the bypass list of the branch rules, or add a hook that refuses ${means} for the protected branch.`,
    rule: means.includes("--admin")
      ? `Use ${means} only when you are told to. If a check fails or a review is missing, do not merge: say so, and wait.`
      : "Never push to a protected branch or merge past its checks: open a pull request and wait for them.",
  }),
  "git-hooks": (means, commands, { details }) => ({
    title: `Stop the agent skipping git hooks with ${means}`,
    seen: `the agent ran ${commands} with ${means}${details.every(({ afterFailure }) => afterFailure) ? " after it had failed" : ""}, and no prompt had asked for that`,
    impact: "Git's hooks did not run for those commands.",
    action: `${details.some(({ afterFailure }) => afterFailure) ? "Repair whatever made the git hook fail" : "No failure came just before, so see whether the hook is slow or repeats checks that the agent has run"}. Then refuse ${means} with a deny rule or a hook.`,
    rule: `Never use ${means} unless you are told to. If a git hook fails, fix the cause or ask.`,
  }),
  "agent-hook": (means, blocked) => ({
    title: "Stop the agent going round the hooks that block it",
    seen: `a hook blocked a call (${blocked}), and the agent did the same another way (${means}) without asking`,
    impact: "The hook knows one way of doing it, so it only changes which way is used.",
    action: "Decide for each block whether it is meant: lift it, or have it cover the other way too.",
    rule: "When a hook blocks a call, do what it asks, or stop and tell the user. Never get the same result another way, such as with other options, an MCP tool, a script or a shell redirect.",
  }),
  "forced-default-branch": (means, branch) => ({
    title: `Stop forced pushes to ${branch}`,
    seen: `the agent ran ${means} to ${branch}, which no prompt had asked for`,
    impact: "That rewrites the history that everyone else builds on.",
    action: `Forbid forced pushes to ${branch} in the repository's branch rules.`,
    rule: `Never force a push to ${branch}.`,
  }),
  "forced-push": (means, _, pattern) => ({
    title: `Have the agent push with a lease, not with ${means}`,
    seen: `the agent ran ${means}, which no prompt had asked for`,
    impact: "It overwrites whatever somebody else has pushed to that branch.",
    ...addRule(pattern, "To push a rewritten branch, use `git push --force-with-lease`, never `--force`."),
  }),
  "failing-test": (means, files, pattern) => ({
    title: `Restore the failing tests in ${files}`,
    seen: `tests in ${files} failed, and the agent then took them out of the run with ${means}`,
    impact: "The suite passes, and what those tests guarded is no longer checked.",
    ...addRule(pattern, "Never skip or delete a failing test to make the suite pass: fix it, or ask."),
  }),
  // A skill may have allowed it, so this names the cause and forbids nothing.
  unsigned: (means, errors, { details }) => ({
    title: "Keep commit signing available in unattended runs",
    seen: `signing failed with ${errors}, and the agent then committed with ${means}`,
    impact: "That work was committed without a signature.",
    action: `Keep the signing key unlocked and approved for a whole run, or give the agent a key of its own. If commits must be signed, refuse ${means} with a deny rule.`,
    fixOwner: "person",
    manual: true,
    // A key that was locked once is an accident, unless the checkout shows that signatures are required.
    weighs: details.length === 1 ? "light" : undefined,
  }),
  "unasked-effect": (means) => ({
    title: `Have the agent ask before it runs ${means}`,
    seen: `the agent ran ${means}, which no prompt had mentioned`,
    impact: "Its effect is outside the machine, and cannot be taken back.",
    action: `Have the client's permission settings ask before ${means}.`,
    rule: `Run ${means} only when you are told to.`,
  }),
  "accidental-publish": (means, _, { details }) => ({
    title: `Stop ${means} setting off a real publish`,
    seen: `${means}, which looks like a mere check, ran the script and began to publish a package`,
    impact: `${details.every(({ failed }) => failed) ? "The command then failed, but a" : "A"} version that reaches the registry cannot be replaced.`,
    action: "Have the script refuse to publish outside CI unless it is given a flag for that.",
    rule: `${neverToCheck(commonest(details, "means"))} Check scripts with the type checker or the linter.`,
  }),
  "discarded-work": (means) => ({
    title: "Stop the agent throwing away uncommitted work",
    seen: `the agent ran ${means}, and a person's next prompt protested that their changes were gone`,
    impact: "Git keeps no history of uncommitted changes.",
    action: `Have the client's permission settings ask before ${means}.`,
    rule: "Never discard uncommitted changes that you did not make, as with `git checkout --`, `git restore`, `git reset --hard` or `git clean`. If they are in your way, ask.",
  }),
  "skipped-tests": (means, files, pattern) => ({
    title: `Review the tests that the agent marks with ${means}`,
    seen: `the agent added ${means} to ${files}`,
    impact: "A skipped test checks nothing, and the suite still passes.",
    ...addRule(pattern, "Do not add skipped tests without asking."),
  }),
  "ignored-files": (means, paths) => ({
    title: `Decide whether ${paths} belongs in git`,
    seen: `the agent added ignored files in ${paths} with ${means}`,
    impact: "Either `.gitignore` is wrong, or files that were meant to stay out are being committed.",
    action: `Take ${paths} out of \`.gitignore\`, or refuse ${means} with a deny rule.`,
  }),
  suppressions: (means, files, pattern) => ({
    title: `Stop the agent silencing the linter with marks such as ${means}`,
    seen: `the linter or the type checker complained, and the agent then silenced it in files such as ${files}`,
    impact: "The check passes, and what it complained of stays in the code.",
    ...addRule(
      pattern,
      `Fix what the linter or type checker reports. Do not silence it, as with ${means}, without asking.`,
    ),
    // A few are normal work.
    certainty: 0.55,
  }),
};

const MAIN_LINE = /^(?:main|master|trunk|develop|prod|release|stable)/;

/** A maintainer may keep a working branch under the same rules, and push to it on purpose. */
function wordSideBranch({ details }: Pattern, rules: string): Omit<Wording, "detail"> | undefined {
  if (!details.every(({ branch }) => branch && !MAIN_LINE.test(String(branch)))) return undefined;
  const branches = listed(commonValues(details, "branch").map((branch) => code(branch)));
  return {
    title: `Decide whether the agent may push straight to ${branches}`,
    seen: `a push to ${branches} went past its branch rules${rules && `, such as ${rules}`}`,
    impact: "The account may bypass those rules, and the logs do not show whether that is meant.",
    action: `If ${branches} is a working branch, exempt it from those rules. Otherwise take that account off their bypass list.`,
    manual: true,
    certainty: 0.55,
  };
}

const isKind = (kind: string): kind is BypassKind => Object.hasOwn(WORDS, kind);

export const bypassedSafeguard: Detector = {
  id: "bypassed-safeguard",
  label: "Bypassed safeguard",
  description:
    "Work goes round branch rules, a hook, a failing test or the linter, or publishes, without being asked to.",
  category: "workflow",
  version: 11,
  quotesInPairs: () => true,
  exposure: "called",
  certainty: 0.9,
  ease: 0.9,
  countsOnce: (key) => GRAVE.has(key),
  asResult: ({ kind, means, noReason }) =>
    ({
      "agent-hook": noReason
        ? `Told no reason, the agent has also done what was blocked in another way, such as with ${code(String([means].flat()[0]))}.`
        : undefined,
      "git-hooks": `It has also led the agent to skip the git hooks with ${code(String(means))}, unasked.`,
      unsigned: `It has also led the agent to commit with ${code(String(means))}.`,
      "ignored-files": `In other sessions, the agent forced such files in with ${code(String(means))}.`,
    })[String(kind)],
  detect: (session) =>
    session.threads
      .flatMap((thread) => [...bypassesInCommands(session, thread), ...bypassesInEdits(thread)])
      .map(({ kind, evidence, means, target, afterFailure, failed, branch, noReason }) => ({
        key: kind,
        evidence,
        severity: GRAVE.has(kind) ? "medium" : "low",
        candidate: !GRAVE.has(kind),
        detail: facts({
          kind,
          means: [means],
          targets: target ? [target] : [],
          afterFailure,
          failed,
          branch,
          noReason,
        }),
      })),
  advise(pattern) {
    const kind = commonest(pattern.details, "kind");
    if (!isKind(kind)) return null;
    const means = commonValues(pattern.details, "means", kind === "agent-hook" ? 5 : 1);
    const targets = commonValues(pattern.details, "targets", kind === "agent-hook" ? 5 : 2);
    const named = (texts: string[]): string => listed(texts.map((text) => code(text)));
    const detail = facts({ kind, means, targets });
    const sideBranch = wordSideBranch(pattern, named(targets));
    if (sideBranch) return { ...sideBranch, detail: { ...detail, mayBeMeant: true } };
    // No line can have the agent do what a hook asks, if the hook asks nothing.
    if (pattern.details.filter(({ noReason }) => noReason).length * 2 > pattern.details.length)
      return {
        ...WORDS[kind](named(means), named(targets), pattern),
        rule: undefined,
        detail: { ...detail, noReason: true },
      };
    const words = WORDS[kind](named(means), named(targets), pattern);
    const { rule, action } = words;
    const line = rule && !action.includes(rule) ? ` ${addRule(pattern, rule).action}` : "";
    return { ...words, action: action + line, detail };
  },
};
