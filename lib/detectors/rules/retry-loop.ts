import { addRule, type Detector, type Observation } from "@/lib/detectors/detector";
import { cite, wastedCalls } from "@/lib/detectors/session/evidence";
import type { Call, SessionView } from "@/lib/detectors/session/view";
import { commonest } from "@/lib/detectors/text/details";
import { masked, readable } from "@/lib/detectors/text/mask";
import { code, shorten } from "@/lib/detectors/text/phrases";
import { wentThrough } from "@/lib/logs/transcript/results";

const MIN_FAILURES = 3;

/** Asking again until something is ready is not a loop of failures. */
function isPoll({ commands, main }: Call): boolean {
  return (
    commands.some(({ program }) => /sleep$/.test(program)) ||
    main.every(
      ({ kind, program }) =>
        kind === "read" || kind === "search" || /^(?:curl|nc|ping|pg_isready)$/.test(program),
    )
  );
}

function detect({ threads, root }: SessionView): Observation[] {
  const runs: Call[][] = [];
  for (const { calls } of threads) {
    const open = new Map<string, Call[]>();
    for (const call of calls) {
      const { subject, status, action } = call.event;
      if (call.changes || call.commands.some(({ program }) => program === "sleep")) open.clear();
      if (action !== "shell" || isPoll(call)) continue;
      if (wentThrough(call.event)) open.delete(subject);
      if (status !== "failed") continue;
      const run = open.get(subject) ?? [];
      if (run.push(call) === MIN_FAILURES) runs.push(run);
      open.set(subject, run);
    }
  }
  return runs.map((run) => {
    const subject = run[0]?.event.subject ?? "";
    return {
      key: masked(subject, root),
      evidence: run.slice(0, MIN_FAILURES).flatMap((call) => cite(call)),
      count: run.length,
      charges: wastedCalls(run.slice(1)),
      severity: "medium",
      detail: { command: shorten(readable(subject, root), 160) },
    };
  });
}

export const retryLoop: Detector = {
  id: "retry-loop",
  label: "Retry loop",
  description: "The same command fails three or more times with no edit between.",
  category: "accuracy",
  version: 3,
  exposure: "ran:shell",
  needs: "results",
  certainty: 0.7,
  ease: 0.7,
  detect,
  advise(pattern) {
    const command = commonest(pattern.details, "command");
    return {
      title: `Stop unchanged retries of ${code(command, 40)}`,
      seen: `${code(command)} failed again and again with no edit between`,
      impact: "Each retry pays for the whole context and gets the same answer.",
      ...addRule(
        pattern,
        `If ${code(command)} fails, do not run it again unchanged: fix the cause that it prints, or report it.`,
      ),
      detail: { command },
    };
  },
};
