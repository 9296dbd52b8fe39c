// Errors that look unrelated can have one cause: the installed tool is older than the one that the agent knows.
import type { Observation, Pattern, Wording } from "../detector";
import { cite, wastedCalls } from "../session/evidence";
import type { Call } from "../session/view";
import type { Command } from "../shell/classify";
import { commonValues, commonest } from "../text/details";
import { readable } from "../text/mask";
import { code, listed, shorten } from "../text/phrases";
import type { Cause } from "./causes";

const SAYS_SO =
  /\b(?:client|cli|your) version\b.{0,40}\b(?:too old|no longer supported|outdated)|\bplease (?:upgrade|update) (?:your (?:client|cli)|to (?:the latest|a newer) version)/i;
/** What today's `gh` does without complaint. Any other unknown field is only a wrong guess. */
const OF_OLD_GH: [head: RegExp, line: RegExp][] = [
  [/^gh (?:pr|issue) /, /Projects \(classic\) is being deprecated/],
  [
    /^gh pr (?:view|list|status)$/,
    /Unknown JSON field: "(?:(?:base|head)RefOid|closingIssuesReferences|autoMergeRequest|fullDatabaseId)"/,
  ],
  [
    /^gh issue (?:view|list)$/,
    /Unknown JSON field: "(?:closedByPullRequestsReferences|stateReason|isPinned)"/,
  ],
  [/^gh pr checks$/, /unknown flag: --json/],
];

export function tooOld(
  call: Call,
  failed: Command,
  { kind, line }: Cause,
  root: string | null,
): Observation | undefined {
  if (kind !== "other" && kind !== "usage") return undefined;
  const ofGh = OF_OLD_GH.find(([, error]) => error.test(line));
  const command = ofGh
    ? call.commands.find(({ head }) => ofGh[0].test(head))
    : !failed.check && SAYS_SO.test(line) && failed;
  if (!command) return undefined;
  const { program, head } = command;
  return {
    key: `too-old:${program}`,
    evidence: cite(call, line),
    charges: wastedCalls([call]),
    severity: "medium",
    detail: {
      kind: "too-old",
      name: program,
      cause: shorten(readable(line, root), 160),
      commands: [head],
      exposure: "ran:shell",
    },
  };
}

export function wordTooOld({ details }: Pattern): Wording {
  const name = commonest(details, "name");
  const commands = commonValues(details, "commands");
  const causes = commonValues(details, "cause");
  return {
    title: `Upgrade ${code(name, 36)}, which is too old for ${code(commands[0] ?? name, 36)}`,
    seen: `${listed(commands.map((command) => code(command)))} failed with ${listed(causes.map((cause) => code(cause, 70)))}`,
    impact: `Such errors come from an old version of ${code(name)}.`,
    action: `Install a current ${code(name)} on the machine where the agent runs. The system's own package may be years behind.`,
    fixOwner: "person",
    manual: true,
    weighs: "heavy",
    detail: { kind: "too-old", name, commands },
  };
}
