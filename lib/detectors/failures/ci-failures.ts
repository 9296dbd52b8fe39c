import type { Observation } from "../detector";
import { cite, wastedTurn } from "../session/evidence";
import type { Call, SessionView, ThreadView } from "../session/view";
import { sentences } from "../text/content-words";
import { facts } from "../text/details";
import { shorten } from "../text/phrases";
import { type FailedJob, onlyInCi } from "./only-in-ci";

const MAX_REPORT = 500;

/** A job's name in `gh pr checks`, in the list of `gh run view`, or in a pull request's `statusCheckRollup`. */
const FAILED_JOB =
  /^([^\t\n]{1,80})\tfail\t\S+|^X ([^\n]{1,80}?) in \w+ \(ID \d+\)|"conclusion": ?"FAILURE",[^{}]{0,200}?"name": ?"([^"]{1,80})"/gm;
/** Such a job only sums up the others. */
const SUMS_UP = /^(?:\S+-ci|final|all\b.*|required.*|status)$|\t\ds?$/im;
/** Such a job checks nothing in the code. */
const CHORE = /merge|label|assign|release|publish|deploy|\bcla\b/i;
const STALE =
  /^(?!.*\becho\b).*(?:\b(?:is|are) (?:out of (?:date|sync)|not up[- ]to[- ]date|outdated|stale)|produced (?:changes|a diff)|\b[Rr]un\b.{1,60}\band commit)\b.*$/m;
const GENERATOR = /[`'"]([\w./-]+(?: [\w.:/-]+){1,4})[`'"]/;

const ASKS_ABOUT = /^gh pr (?:checks|view)$/;
const CHANGED_FILE = /(?:diff --git a\/|modified: +)([\w./-]+)/g;

const asksCi = ({ commands }: Call): boolean =>
  commands.some(
    ({ program, args }) =>
      program === "gh" && /^(?:pr (?:checks|view)|run |api .*actions)/.test(args.join(" ")),
  );

/** The part of a generator that the agent last ran in its place, such as `make gen-api` for `make gen`. */
function partialRun(calls: Call[], before: Call, generator: string): string | undefined {
  const last = calls
    .flatMap(({ index, main }) => (index < before.index ? main : []))
    .findLast(
      ({ brief }) => brief.startsWith(generator) && /^(?:[:_-]|$)/.test(brief.slice(generator.length)),
    );
  return last?.brief === generator ? undefined : last?.brief;
}

/** A job's log also comes from a saved file, or as the late output of a slow command. */
function errorsOfCiLog({ event: { output } }: Call): string {
  if (!output.includes("Z ##[error]")) return "";
  return output.match(/\d\dZ ##\[error\][^\n\\]*/g)?.join("\n") ?? "";
}

function staleFiles(call: Call, calls: Call[]): Observation[] {
  const line = STALE.exec(asksCi(call) ? call.event.output : errorsOfCiLog(call))?.[0];
  const command = line && GENERATOR.exec(line)?.[1];
  if (!line || !command) return [];
  // A line of a CI log starts with its job, its step and a time.
  const message = line.replace(/^.*\d\dZ /, "");
  const { output } = call.event;
  const changed = [...output.slice(output.indexOf(line)).matchAll(CHANGED_FILE)].map(([, file = ""]) => file);
  return [
    {
      key: "generated",
      evidence: cite(call, message),
      severity: "medium",
      detail: facts({
        check: "generated",
        command,
        files: [...new Set(changed)].slice(0, 5),
        partial: partialRun(calls, call, command),
      }),
    },
  ];
}

const nameOf = (row: RegExpMatchArray): string => row.slice(1).find(Boolean) ?? "";

function failedRows(call: Call): FailedJob[] {
  const rows = asksCi(call) ? [...call.event.output.matchAll(FAILED_JOB)] : [];
  return rows
    .filter((row) => !SUMS_UP.test(`${nameOf(row)}\n${row[0]}`) && !CHORE.test(nameOf(row)))
    .map((row) => ({ name: nameOf(row), line: row[0] }));
}

function failedJobs(call: Call, failed: FailedJob[]): Observation[] {
  if (failed.length === 0) return [];
  // The shards and platforms of one job are one job.
  const jobs = failed.map(({ name }) => name.replace(/ \(.*|[- ]\d+$/, ""));
  const detail = facts({ check: "ci", jobs: [...new Set(jobs)] });
  return [{ key: "ci", evidence: cite(call, failed[0]?.line), severity: "medium", detail }];
}

/** The pull requests that a call asks about by number, link, branch or variable. */
const pullRequestsIn = ({ commands }: Call, verbs: RegExp): string[] =>
  commands.flatMap(({ head, args }) => {
    const [, , named = "-"] = args;
    return verbs.test(head) && !named.startsWith("-") ? named.replace(/^#|^.*\/pull\//, "") : [];
  });

/** Those that the session opened or checked out. Failing that, the only one that it ever asks about. */
function ownPullRequests(calls: Call[]): Set<string> {
  const own = calls.flatMap((call) => {
    const opens = call.commands.some(({ head }) => head === "gh pr create");
    const opened = opens ? (/(?<=\/pull\/)\d+/.exec(call.event.output) ?? []) : [];
    return [...opened, ...pullRequestsIn(call, /^gh pr (?:checkout|edit)$/)];
  });
  const asked = new Set(calls.flatMap((call) => pullRequestsIn(call, ASKS_ABOUT)));
  return own.length === 0 && asked.size === 1 && !/\$/.test([...asked].join()) ? asked : new Set(own);
}

/** What CI said of the agent's own push, where the agent then had to edit again. Each push counts once. */
export function ciFailures({ calls }: ThreadView): Observation[] {
  const lastEdit = calls.findLast(({ changes }) => changes)?.index ?? 0;
  const found = new Map<string, Observation>();
  let hasEdited = false;
  let push: number | undefined;
  const own = ownPullRequests(calls);
  // A run is opened by its id, and belongs to the pull request that was last asked about.
  let isOwn = true;
  for (const call of calls) {
    if (call.commands.some(({ head }) => head === "git push" || ASKS_ABOUT.test(head)))
      isOwn = pullRequestsIn(call, ASKS_ABOUT).every((one) => own.has(one));
    hasEdited ||= call.changes;
    if (hasEdited && call.commands.some(({ head }) => head === "git push")) push = call.index;
    const failures = staleFiles(call, calls);
    if (push !== undefined) {
      const rows = isOwn ? failedRows(call) : [];
      if (call.index < lastEdit) failures.push(...failedJobs(call, rows));
      failures.push(...onlyInCi(calls, call, rows));
    }
    for (const failure of failures)
      if (!found.has(`${push} ${failure.key}`)) found.set(`${push} ${failure.key}`, failure);
  }
  return [...found.values()];
}

const POINTS_AT_CI =
  /\bfix (?:the )?(?:failing )?ci\b|\b(?:ci|(?:pr|test) (?:checks?|workflow)|the pr)(?: is| are| has| still)* (?:fail(?:ed|ing|ures?|s)|red)\b|^\W*https?:\S+\/actions\/runs\/\d+\S*$|\bwhy is (?:the )?(?:ci|pr) failing/i;
/** It asks for a look, or is about other people's pull requests. */
export const NOT_ITS_OWN =
  /\bif (?:any|ci|the)\b|\bopen (?:PRs|pull requests)\b|dependabot|renovate|\bfor #?\d/i;

/** Anywhere in a report, this says that the person does not blame the agent's change. */
export const BLAMES_ELSE =
  /\bflak(?:e?y|es?|iness)\b|\bunrelated\b|\bpre-?existing\b|\b(?:bug|problem|issue) (?:in|with) (?:our|the) (?:workflow|ci|pipeline|runner)\b/i;

/** A person points at CI after the agent has pushed its edits, however much talk came between. */
export function ciReports({ main, typed }: SessionView): Observation[] {
  const edit = main.calls.find(({ changes }) => changes)?.index ?? Infinity;
  const push = main.calls.find(
    ({ index, commands }) => index >= edit && commands.some(({ head }) => head === "git push"),
  );
  if (!push || POINTS_AT_CI.test(typed[0]?.event.text.slice(0, MAX_REPORT) ?? "")) return [];
  return typed.flatMap((step): Observation[] => {
    const { text } = step.event;
    if (step.index < push.index || text.length > MAX_REPORT || BLAMES_ELSE.test(text)) return [];
    const sentence = sentences(text).find((one) => POINTS_AT_CI.test(one) && !NOT_ITS_OWN.test(one));
    if (!sentence) return [];
    const detail = { check: "ci", byPerson: true, report: shorten(sentence, 160) };
    return [
      { key: "ci", evidence: cite(step, sentence), charges: wastedTurn(step), severity: "medium", detail },
    ];
  });
}
