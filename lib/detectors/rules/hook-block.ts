import {
  addRule,
  type Detector,
  type Observation,
  type Pattern,
  type Wording,
} from "@/lib/detectors/detector";
import { hookLineInOutput, hookMessageIn, NO_REASON } from "@/lib/detectors/failures/hook-message";
import { tellOrigin, withOrigins } from "@/lib/detectors/failures/origin";
import type { FindingDetail } from "@/lib/detectors/finding";
import { blocksGoneRound } from "@/lib/detectors/safeguards/in-commands";
import { cite, wastedCalls } from "@/lib/detectors/session/evidence";
import type { Step } from "@/lib/detectors/session/tool-step";
import { type Call, carriedOut, type SessionView } from "@/lib/detectors/session/view";
import { commonest, commonValues, facts } from "@/lib/detectors/text/details";
import { masked, readable } from "@/lib/detectors/text/mask";
import { code, listed, quoted, shorten } from "@/lib/detectors/text/phrases";
import { groupBy } from "@/lib/platform/utils/collections";

/** Nobody was there to approve the call: that is a missing permission, not a rule. */
const NOT_GRANTED = /haven't granted|requires? approval|auto-denied|temporarily unavailable/i;

const NOT_RUNNING = /^(?:\S+ )?(?:warn|hint)/i;
/** Its rule is written down already, and its refusals are counted beside that. */
const OWN_GUARD = /\bDebrief guard /;
/** A hook that finds no fault only reminds the agent, as it is meant to. */
const FINDS_FAULT =
  /fail|error|\bun(?:committed|tracked|staged|pushed|formatted)|missing|\bmust\b|\bnot\b|n't\b|失[败敗]/i;
const LOOK_AHEAD = 3;

/** The script of the hook, and whether the very same call went through when it was tried again. */
function aboutBlock({ event }: Call, later: Call[]): FindingDetail {
  const [named = "", hook] = /hook error: \[[^\]\n]*?([\w.-]+\.\w+)\]/.exec(event.output.slice(0, 400)) ?? [];
  const ofPlugin = /PLUGIN_ROOT|\.claude\/plugins\//.test(named) || undefined;
  // A call that passes once it has been changed shows that the hook was right.
  const askedFor = ({ name, subject, input, edits = [] }: Call["event"]): string =>
    JSON.stringify([name, subject, input, edits.map(({ diff }) => diff)]);
  const passedOnRetry = later.some((call) => carriedOut(call) && askedFor(call.event) === askedFor(event));
  return facts({ hook, ofPlugin, passedOnRetry: passedOnRetry || undefined });
}

function detect({ calls, main, root, threads }: SessionView): Observation[] {
  const observe = (step: Step, line: string, command?: string, subject = ""): Observation => {
    // Rules repeat the refused command, which would make every refusal look different.
    const general = command && subject.length > 3 ? line.replace(subject, command) : line;
    return {
      key: NOT_GRANTED.test(line) ? `not-granted:${command}` : masked(general, root),
      // A refusal that gives no reason reads the same each time, and the item gives its words.
      evidence: cite(step, NO_REASON.test(line) ? undefined : line),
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
    const seen = observe(call, call.problem.line, command, call.event.subject);
    const later = calls.slice(position + 1, position + 1 + LOOK_AHEAD);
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

function wordBlock(pattern: Pattern): Wording {
  const message = commonest(pattern.details, "message");
  const commands = commonValues(pattern.details, "commands");
  const named = listed(commands.map((command) => code(command)));
  const detail = facts({ message, commands });
  if (NOT_GRANTED.test(message))
    return {
      title: `Decide in the settings whether ${named} may run`,
      seen: `${named} was refused because nobody could approve it: ${quoted(message)}`,
      impact: "The agent goes on without it, or stops short of the task.",
      action: `Add an allow rule for ${named} to the project's permission settings, or say in ${pattern.instructionFile} what to use in its place.`,
      detail,
    };
  if (NOT_RUNNING.test(message) && !named)
    return {
      title: "Repair the git hooks, or stop relying on them",
      seen: `a command that counted as a success warned ${quoted(message)}`,
      impact: "The checks that those hooks are meant to run are not running.",
      action: `Correct the hooks' set-up, or take the step that installs them out of ${pattern.instructionFile}.`,
      detail: { ...detail, kind: "hooks-off" },
    };
  const hook = commonest(pattern.details, "hook");
  const ofPlugin = pattern.details.some((one) => one.hook === hook && one.ofPlugin);
  if (
    hook &&
    pattern.details.filter(({ passedOnRetry }) => passedOnRetry).length * 2 >= pattern.details.length
  )
    return {
      title: ofPlugin
        ? `Turn off the plugin whose hook ${code(hook)} blocks calls`
        : `Narrow or turn off the hook ${code(hook)}`,
      seen: `${code(hook)} blocked ${named} with ${quoted(message)}`,
      impact: "Most often the agent made the call again and it went through, so the block cost a request.",
      action: ofPlugin
        ? `${code(`find ~/.claude/plugins -name ${hook}`, 200)} shows which plugin it is. Disable that with \`/plugin\`, or for this project set it to \`false\` under \`enabledPlugins\` in \`.claude/settings.json\`.`
        : `Narrow what ${code(hook)} matches, or turn it off for this project.`,
      detail: { ...detail, hook },
    };
  const what = commands.every((command) => /^[A-Z]/.test(command)) ? "tools" : "commands";
  if (NO_REASON.test(message))
    return {
      title: `Tell the agent why hooks block ${what} such as ${named}`,
      seen: `a hook blocked ${what} such as ${named}, and the agent was told only ${quoted(message)}`,
      impact: "That does not tell it what to do in their place.",
      action: `Find the hook, which may be a plugin's, and have it give its reason as \`permissionDecisionReason\` or on standard error. A \`systemMessage\` reaches only the person.`,
      detail: { ...detail, kind: "no-reason", commands: commonValues(pattern.details, "commands", 10) },
    };
  return {
    title: `Tell the agent up front: ${quoted(message, 60)}`,
    seen: `a hook or rule blocked ${named || "the agent"} with ${quoted(message)}`,
    impact: "The guard works, but each block costs a request.",
    ...addRule(
      pattern,
      named
        ? `A hook or rule blocks some uses of ${named}: ${message}`
        : `A hook enforces this before you finish: ${message}`,
    ),
    certainty: named || FINDS_FAULT.test(message) ? undefined : 0.45,
    detail,
  };
}

export const hookBlock: Detector = {
  id: "hook-block",
  label: "Hook block",
  description: "A hook or rule blocks the same call, so the agent learns the rule only by breaking it.",
  category: "workflow",
  version: 10,
  exposure: "called",
  needs: "results",
  certainty: 0.9,
  ease: 0.9,
  detect: (session) => withOrigins(session, detect(session)),
  /** A message often quotes what it refused. */
  cluster: (keys) => [...groupBy(keys, (key) => /^(.{20,}?) ['"`]/.exec(key)?.[1] ?? key).values()],
  advise: (pattern) => tellOrigin(wordBlock(pattern), pattern),
};
