import type { FindingEvidence } from "../finding";

export type BypassKind =
  | "branch-protection"
  | "git-hooks"
  | "agent-hook"
  | "forced-default-branch"
  | "failing-test"
  | "unsigned"
  | "unasked-effect"
  | "accidental-publish"
  | "discarded-work"
  | "forced-push"
  | "ignored-files"
  | "skipped-tests"
  | "suppressions";

/** One time that work went round a safeguard. */
export interface Bypass {
  kind: BypassKind;
  evidence: FindingEvidence[];
  /** The flag, command or marker that did it. */
  means: string;
  /** What it got past: a rule, a blocked command, a branch or a file. */
  target?: string;
  /** The same command had just failed. */
  afterFailure?: boolean;
  /** The command was started, and then failed. */
  failed?: boolean;
  /** The protected branch that was pushed to. */
  branch?: string;
  /** The hook did not say why it blocked the call. */
  noReason?: boolean;
}

/** These count when they have happened once. */
export const GRAVE: ReadonlySet<string> = new Set<BypassKind>([
  "branch-protection",
  "git-hooks",
  "agent-hook",
  "forced-default-branch",
  "failing-test",
  "unsigned",
  "unasked-effect",
  "accidental-publish",
  "discarded-work",
]);
