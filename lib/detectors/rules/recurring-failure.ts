import type { Detector, Observation } from "@/lib/detectors/detector";
import { commitFailure } from "@/lib/detectors/failures/commit-failures";
import { crashedCheck } from "@/lib/detectors/failures/crashed-checks";
import { missedDependency } from "@/lib/detectors/failures/dependency-source";
import { currentKey, sameFailures } from "@/lib/detectors/failures/failure-keys";
import { wordFailure } from "@/lib/detectors/failures/failure-wording";
import { filteredWarnings } from "@/lib/detectors/failures/filtered-warnings";
import { hungTests } from "@/lib/detectors/failures/hung-tests";
import { knownRefusal } from "@/lib/detectors/failures/known-refusals";
import { leftFolder } from "@/lib/detectors/failures/left-folder";
import { NO_SUCCESS } from "@/lib/detectors/failures/problem";
import { noisyTests } from "@/lib/detectors/failures/noisy-tests";
import { tellOrigin, withOrigins } from "@/lib/detectors/failures/origin";
import { failureInScript } from "@/lib/detectors/failures/script-failures";
import { shellFailure } from "@/lib/detectors/failures/shell-failure";
import { byStandIn } from "@/lib/detectors/failures/stand-ins";
import {
  IGNORED,
  missedTabs,
  stagedIgnored,
  toolFailure,
  tooLargeToRead,
} from "@/lib/detectors/failures/tool-failures";
import { type Call, type SessionView, type ThreadView } from "@/lib/detectors/session/view";

function failuresOf(session: SessionView, thread: ThreadView, position: number, call: Call): Observation[] {
  const { action, output } = call.event;
  if (action === "edit") return missedTabs(thread.calls, position);
  const refusal = /^(?:shell|other|wait)$/.test(action) ? knownRefusal(thread.calls, position) : undefined;
  if (refusal) return [refusal];
  if (call.problem?.kind === "cause" && action === "other" && NO_SUCCESS.test(output))
    return toolFailure(session, call, call.problem.cause);
  if (action === "other" || action === "wait") return failureInScript(session, thread, position, call);
  const missed = missedDependency(call);
  if (missed) return [missed];
  if (action === "read") return tooLargeToRead(call);
  if (call.main.some(({ head }) => head === "git add") && IGNORED.test(output.slice(0, 1000)))
    return stagedIgnored(call, thread.calls.slice(position + 1, position + 4));
  const seen =
    commitFailure(call, thread.calls) ??
    crashedCheck(thread.calls, position, session.root) ??
    hungTests(thread.calls, position) ??
    (call.problem?.kind === "missing-path" ? leftFolder(session, thread.calls, position) : undefined);
  if (seen) return [seen];
  if (call.problem?.kind !== "cause") return noisyTests(call);
  return action === "shell"
    ? shellFailure(session, thread, position, call.problem.cause)
    : toolFailure(session, call, call.problem.cause);
}

export const recurringFailure: Detector = {
  id: "recurring-failure",
  label: "Recurring failure",
  description: "A command or tool fails for the same reason, and what worked afterwards.",
  category: "accuracy",
  version: 20,
  exposure: "ran:shell",
  needs: "results",
  certainty: 0.95,
  ease: 1,
  detect: (session) =>
    withOrigins(
      session,
      session.threads.flatMap((thread) => [
        ...thread.calls.flatMap((call, position) => failuresOf(session, thread, position, call)),
        ...filteredWarnings(thread.calls, session.root),
      ]),
    ),
  cluster: sameFailures,
  upgradeKey: currentKey,
  advise: (pattern) => tellOrigin(wordFailure({ ...pattern, details: byStandIn(pattern.details) }), pattern),
};
