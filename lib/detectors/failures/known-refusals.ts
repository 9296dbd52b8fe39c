// A tool declines for a reason that has a known way round. Its words need not read as an error, and a pipe or a
// script often hides its status, so the words themselves are looked for.
import { addRule, type Observation, type Pattern, type Wording } from "../detector";
import { cite, wastedCalls } from "../session/evidence";
import type { Call } from "../session/view";
import { commonest, facts } from "../text/details";
import { code } from "../text/phrases";
import { endsOf } from "./output-ends";

interface Refusal {
  id: string;
  /** A part of the command line or script. */
  command: string;
  /** The tool's own words, at the start of a line or of a JSON text. */
  says: RegExp;
  wayRound: RegExp;
  title: string;
  seen: string;
  rule: string;
}

const REFUSALS: Refusal[] = [
  {
    id: "gh-log-in-progress",
    command: "gh run view",
    says: /(?<=^|"|\\n)(?:run|job) \d+ is still in progress; logs will be available when it is complete/m,
    wayRound: /gh api .*actions\/jobs\/\S+\/logs/,
    title: "Tell the agent how to read a job's log while CI is still running",
    seen: "`gh run view` refused to show a log, because the run had not finished",
    rule: "`gh run view --log` and `--log-failed` refuse until the whole run has finished. Read a finished job's log with `gh api 'repos/{owner}/{repo}/actions/jobs/JOB_ID/logs'`.",
  },
  {
    id: "gh-diff-too-large",
    command: "gh pr diff",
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
    const line = asked.includes(command) ? says.exec(endsOf(call.event.output))?.[0] : undefined;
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
    impact:
      found > 0
        ? `${how} agent then took the way round that works.`
        : `${code(refusal.command)} gave the agent nothing to work with.`,
    ...addRule(pattern, refusal.rule),
    detail: { kind: "declined", name: refusal.id },
  };
}
