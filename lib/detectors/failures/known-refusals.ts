// A tool declines for a reason that has a known way round. Its words need not read as an error, and a pipe or a
// script often hides its status, so the words themselves are looked for.
import { addRule, type Observation, type Pattern, type Wording } from "../detector";
import { cite, wastedCalls } from "../session/evidence";
import type { Call } from "../session/view";
import { commonest, facts } from "../text/details";
import { endsOf } from "./output-ends";

interface Refusal {
  id: string;
  /** A part of the command line or script. */
  command: RegExp;
  /** The tool's own words, at the start of a line or of a JSON text. */
  says: RegExp;
  wayRound: RegExp;
  title: string;
  seen: string;
  rule: string;
}

const MERGES = { squash: "Squash merges", rebase: "Rebase merges", merge: "Merge commits" };

const REFUSALS: Refusal[] = [
  ...Object.entries(MERGES).map(([option, merges]) => ({
    id: `gh-no-${option}`,
    command: /gh pr merge/,
    says: new RegExp(`(?<=GraphQL: )${merges} are not allowed on this repository`),
    wayRound: new RegExp(`gh pr merge .*--(?!${option})(?:squash|rebase|merge)`),
    title: `Tell the agent that the repository refuses \`gh pr merge --${option}\``,
    seen: `\`gh pr merge --${option}\` was refused, because the repository does not allow that method`,
    rule: `${merges} are turned off in this repository: do not pass \`--${option}\` to \`gh pr merge\`.`,
  })),
  {
    id: "branch-in-worktree",
    command: /git (?:checkout|switch)/,
    says: /(?<=fatal: )'(?:main|master)' is already (?:used by worktree|checked out) at/,
    wayRound: /origin\/(?:main|master)/,
    title: "Tell the agent not to switch to the default branch while another worktree has it",
    seen: "git refused to switch to the default branch, because another worktree had it checked out",
    rule: "The default branch may be checked out in another worktree, and git then refuses to switch to it. Run `git fetch`, and start from or compare with the remote's branch.",
  },
  {
    id: "gh-log-in-progress",
    command: /gh run view/,
    says: /(?<=^|"|\\n)(?:run|job) \d+ is still in progress; logs will be available when it is complete/m,
    wayRound: /gh api .*actions\/jobs\/\S+\/logs/,
    title: "Tell the agent how to read a job's log while CI is still running",
    seen: "`gh run view` refused to show a log, because the run had not finished",
    rule: "`gh run view --log` and `--log-failed` refuse until the whole run has finished. Read a finished job's log with `gh api 'repos/{owner}/{repo}/actions/jobs/JOB_ID/logs'`.",
  },
  {
    id: "gh-diff-too-large",
    command: /gh pr diff/,
    says: /(?<=^|"|\\n)could not find pull request diff: HTTP 406: Sorry, the diff exceeded the maximum number of \w+/m,
    wayRound: /git diff \S+\.\./,
    title: "Tell the agent how to read a pull request that is too large for `gh pr diff`",
    seen: "`gh pr diff` refused a pull request for its size",
    rule: "`gh pr diff` refuses large pull requests. Fetch the branch, and read it with `git diff BASE...BRANCH`.",
  },
];

const LOOK_AHEAD = 12;
const textOf = ({ event }: Call): string => `${event.subject} ${event.input}`;

export function knownRefusal(calls: Call[], position: number): Observation | undefined {
  const call = calls[position];
  if (!call) return undefined;
  // A wait gives the output of the call before it.
  const asked = textOf(call.event.action === "wait" ? (calls[position - 1] ?? call) : call);
  for (const { id, command, says, wayRound } of REFUSALS) {
    const line = command.test(asked) ? says.exec(endsOf(call.event.output))?.[0] : undefined;
    if (!line) continue;
    const wentRound = calls
      .slice(position + 1, position + 1 + LOOK_AHEAD)
      .some((later) => !later.problem && wayRound.test(textOf(later)));
    return {
      key: `declined:${id}`,
      evidence: cite(call, line),
      charges: wastedCalls([call]),
      candidate: true,
      detail: facts({ kind: "declined", name: id, wentRound: wentRound || undefined, exposure: "ran:shell" }),
    };
  }
  return undefined;
}

export function wordKnownRefusal(pattern: Pattern): Wording | null {
  const { details } = pattern;
  const refusal = REFUSALS.find(({ id }) => id === commonest(details, "name"));
  if (!refusal) return null;
  const found = details.filter(({ wentRound }) => wentRound).length;
  const how = details.length > 1 ? `In ${found} of them the` : "The";
  return {
    title: refusal.title,
    seen: refusal.seen,
    impact: found > 0 ? `${how} agent then took the way round that works.` : "Each refusal costs a request.",
    ...addRule(pattern, refusal.rule),
    detail: { kind: "declined", name: refusal.id },
  };
}
