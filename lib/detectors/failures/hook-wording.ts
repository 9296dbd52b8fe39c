// Advice on calls that a hook or a rule blocks.
import { addRule, type Pattern, type Wording } from "../detector";
import { commonValues, commonest, facts, shareWith } from "../text/details";
import { code, listed, quoted } from "../text/phrases";
import { DENY_RULE, wordDenyRule } from "./deny-rules";
import { NO_REASON, NOT_GRANTED } from "./hook-message";

const NOT_RUNNING = /^(?:\S+ )?(?:warn|hint)/i;
/** A hook that finds no fault only reminds the agent, as it is meant to. */
const FINDS_FAULT =
  /fail|error|\bun(?:committed|tracked|staged|pushed|formatted)|missing|\bmust\b|\bnot\b|n't\b|失[败敗]/i;

export function wordBlock(pattern: Pattern): Wording {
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
  if (commonest(pattern.details, "kind") === DENY_RULE) return wordDenyRule(pattern);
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
  if (hook && shareWith(pattern.details, "passedOnRetry") >= 0.5)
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
  // A client may give the agent a hook's reason and leave it out of the log.
  if (NO_REASON.test(message) && shareWith(pattern.details, "passedOnceChanged") >= 0.5)
    return {
      title: `Tell the agent up front what the hook on ${named} asks for`,
      seen: `a hook blocked ${named}, and the call went through once the agent had changed it`,
      impact: "The log does not keep the hook's reason, but the change shows it. Each block costs a request.",
      action: `Compare a blocked call with the one that passed, and say in ${pattern.instructionFile} what such a call must hold.`,
      detail,
    };
  if (NO_REASON.test(message))
    return {
      title: `Tell the agent why hooks block ${what} such as ${named}`,
      seen: `a hook blocked ${what} such as ${named}, with no reason in the log but ${quoted(message)}`,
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
