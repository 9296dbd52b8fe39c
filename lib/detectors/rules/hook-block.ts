import type { Detector, Observation } from "@/lib/detectors/detector";
import { deniedByRule } from "@/lib/detectors/failures/deny-rules";
import {
  hookLineInOutput,
  hookMessageIn,
  NO_REASON,
  NOT_GRANTED,
} from "@/lib/detectors/failures/hook-message";
import { wordBlock } from "@/lib/detectors/failures/hook-wording";
import { tellOrigin, withOrigins } from "@/lib/detectors/failures/origin";
import type { FindingDetail } from "@/lib/detectors/finding";
import { blocksGoneRound } from "@/lib/detectors/safeguards/in-commands";
import { cite, wastedCalls } from "@/lib/detectors/session/evidence";
import type { Step } from "@/lib/detectors/session/tool-step";
import { type Call, carriedOut, type SessionView } from "@/lib/detectors/session/view";
import { facts } from "@/lib/detectors/text/details";
import { masked, readable } from "@/lib/detectors/text/mask";
import { shorten } from "@/lib/detectors/text/phrases";
import { groupBy } from "@/lib/platform/utils/collections";

/** Its rule is written down already, and its refusals are counted beside that. */
const OWN_GUARD = /\bDebrief guard /;
const LOOK_AHEAD = 3;

/** The script of the hook, and whether the call went through when it was tried again, as it was or changed. */
function aboutBlock({ event }: Call, later: Call[]): FindingDetail {
  const [named = "", hook] = /hook error: \[[^\]\n]*?([\w.-]+\.\w+)\]/.exec(event.output.slice(0, 400)) ?? [];
  const ofPlugin = /PLUGIN_ROOT|\.claude\/plugins\//.test(named) || undefined;
  // A call that passes once it has been changed shows that the hook was right.
  const askedFor = ({ name, subject, input, edits = [] }: Call["event"]): string =>
    JSON.stringify([name, subject, input, edits.map(({ diff }) => diff)]);
  const passedOnRetry = later.some((call) => carriedOut(call) && askedFor(call.event) === askedFor(event));
  // A shell runs anything, so another command that passes says nothing about this one.
  const passedOnceChanged =
    !passedOnRetry &&
    event.action !== "shell" &&
    later.some(
      (call) => carriedOut(call) && call.event.name === event.name && call.event.subject === event.subject,
    );
  return facts({
    hook,
    ofPlugin,
    passedOnRetry: passedOnRetry || undefined,
    passedOnceChanged: passedOnceChanged || undefined,
  });
}

function detect({ calls, main, root, threads }: SessionView): Observation[] {
  const observe = (step: Step, line: string, command?: string, subject = ""): Observation => {
    // Rules repeat the refused command, which would make every refusal look different.
    const general = command && subject.length > 3 ? line.replace(subject, command) : line;
    return {
      key: NOT_GRANTED.test(line) ? `not-granted:${command}` : masked(general, root),
      // A refusal that gives no reason reads the same each time, so the refused command says more.
      evidence: cite(
        step,
        NO_REASON.test(line) && step.event.kind === "tool" && step.event.action === "shell"
          ? undefined
          : line,
      ),
      severity: "medium",
      detail: facts({
        message: shorten(readable(general, root), 200),
        commands: command ? [command] : undefined,
      }),
    };
  };
  // Those are bypassed safeguards. Where the hook gave no reason, they are told in its item, and so count there.
  const goneRound = new Set(
    threads
      .flatMap(blocksGoneRound)
      .filter(({ problem }) => problem?.kind === "hook" && !NO_REASON.test(problem.line)),
  );
  const blocked = calls.flatMap((call, position) => {
    if (goneRound.has(call)) return [];
    const command = call.main[0]?.head ?? call.event.name;
    if (call.problem?.kind !== "hook") {
      const onlyReads =
        call.event.action === "shell"
          ? call.main.every(({ kind }) => kind === "read" || kind === "search")
          : /^(?:read|search|web|agent)$/.test(call.event.action);
      const line = onlyReads ? undefined : hookLineInOutput(call.event);
      return line ? [observe(call, hookMessageIn(line) ?? line)] : [];
    }
    const later = calls.slice(position + 1, position + 1 + LOOK_AHEAD);
    const seen =
      deniedByRule(call, calls, later) ?? observe(call, call.problem.line, command, call.event.subject);
    return [
      { ...seen, detail: { ...seen.detail, ...aboutBlock(call, later) }, charges: wastedCalls([call]) },
    ];
  });
  const keys = new Set(blocked.map(({ key }) => key));
  const noticed = main.steps.flatMap((step) => {
    const line = step.event.kind === "notice" ? hookMessageIn(step.event.text) : undefined;
    return line ? [observe(step, line)] : [];
  });
  const all = [...blocked, ...noticed.filter(({ key }) => !keys.has(key))];
  return all.filter(({ detail }) => !OWN_GUARD.test(String(detail?.message)));
}

export const hookBlock: Detector = {
  id: "hook-block",
  label: "Hook block",
  description: "A hook or rule blocks the same call, so the agent learns the rule only by breaking it.",
  category: "workflow",
  version: 11,
  exposure: "called",
  needs: "results",
  certainty: 0.9,
  ease: 0.9,
  detect: (session) => withOrigins(session, detect(session)),
  /** A message often quotes what it refused. */
  cluster: (keys) => [...groupBy(keys, (key) => /^(.{20,}?) ['"`]/.exec(key)?.[1] ?? key).values()],
  advise: (pattern) => tellOrigin(wordBlock(pattern), pattern),
};
