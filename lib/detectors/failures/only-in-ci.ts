// CI fails on a check that can be run locally, and that the agent had not run before it pushed.
import { addRule, type Observation, type Pattern, type Wording } from "../detector";
import { cite } from "../session/evidence";
import type { Call } from "../session/view";
import { classifyShell, type Command, mainCommands } from "../shell/classify";
import { commonest } from "../text/details";
import { code } from "../text/phrases";

export const ONLY_IN_CI = "only-in-ci";

/** `gh run view --log` puts the names of the job and the step before each line. */
const FAILED_STEP = /^([^\t\n]{1,80})\t(?:Run )?([^\t\n]{3,100})\t\S+Z ##\[error\].*/gm;
const JOB_OF: Record<string, RegExp> = {
  lint: /lint|clippy|ruff|style|\bvet\b/i,
  typecheck: /type|mypy|pyright|tsc/i,
};
/** These rewrite files, and are run after edits whatever CI said. */
const FORMATS = /fmt|format|fix|prettier|--write/;

/** Which tests a change needs is the task's matter. A static check is the same for every change. */
const isStatic = ({ check, text }: Command): boolean =>
  Object.hasOwn(JOB_OF, check ?? "") &&
  !FORMATS.test(text) &&
  text.length <= 100 &&
  !/["'$]|\w\.\w+(?: |$)/.test(text);

const pushes = ({ commands }: Call): boolean => commands.some(({ head }) => head === "git push");

/** A job that failed, the line that shows it, and the check of its failing step where the log names one. */
export interface FailedJob {
  name: string;
  line: string;
  step?: Command;
}

function jobsInLog({ event: { output } }: Call): FailedJob[] {
  if (!output.includes("Z ##[error]")) return [];
  return [...output.matchAll(FAILED_STEP)].map(([line, name = "", step = ""]) => ({
    name,
    line,
    step: mainCommands(classifyShell(step)).find(({ check }) => check),
  }));
}

const isRunBy = ({ name, step }: FailedJob, { head, check }: Command): boolean =>
  step ? step.head === head : JOB_OF[check ?? ""]?.test(name) === true;

/**
 * The check is the one that the log in `call` names, or else the first of a failed job's kind. Either way, the agent
 * ran it for the first time between seeing that failure and its next push.
 */
export function onlyInCi(calls: Call[], call: Call, listed: FailedJob[]): Observation[] {
  const jobs = [...jobsInLog(call), ...listed];
  if (jobs.length === 0) return [];
  const ran = new Set(
    calls.flatMap(({ index, main }) => (index <= call.index ? main.map(({ head }) => head) : [])),
  );
  const end = calls.find((later) => later.index > call.index && pushes(later))?.index ?? 0;
  for (const later of calls.filter(({ index }) => index > call.index && index <= end))
    for (const command of later.main.filter((one) => isStatic(one) && !ran.has(one.head))) {
      const job = jobs.find((one) => isRunBy(one, command));
      if (!job) continue;
      const detail = {
        check: ONLY_IN_CI,
        command: (job.step && isStatic(job.step) ? job.step : command).text,
      };
      const evidence = [...cite(call, job.line), ...cite(later, command.text)];
      return [{ key: `${ONLY_IN_CI}:${command.head}`, evidence, severity: "medium", detail }];
    }
  return [];
}

export function wordOnlyInCi(pattern: Pattern): Wording {
  const command = commonest(pattern.details, "command");
  const prescribed = commonest(pattern.details, "prescribed") || command;
  return {
    title: `Have the agent run ${code(command, 40)} before it pushes`,
    seen: `a check failed in CI, and the agent ran ${code(command)} only once it had seen that`,
    impact: "It runs locally, so the round of CI and the second push could have been spared.",
    ...addRule(pattern, `Run ${code(prescribed, 160)} before you push code: CI fails on what it reports.`),
    certainty: 0.85,
    detail: { check: ONLY_IN_CI, command },
  };
}
