import type { Item } from "@/lib/advice/reports/types";
import { NOBODY_SHARED } from "@/lib/advice/reports/unworded";
import type { Doubt } from "@/lib/detectors/detector";
import { isWithheld } from "@/lib/detectors/typed-text";
import { missedCheck, recurringFailure, repeatedDenial, wrongPath } from "./failures";
import { rediscovery, repeatedCorrection, spokenRule } from "./habits";
import { modelItem } from "./model-item";
import { rewordedItem } from "./reworded";
import { addRule } from "./rule";
import { sandboxFriction } from "./sandbox";
import { openingContext, repeatedProcedure, repeatedRequest } from "./skills";
import { staleRule } from "./stale-references";
import { fact, type Plan, type Template, type Workspace } from "./template";
import { saysTooLittle } from "./too-little";
import { brokenRule, conflictingRules } from "./written-rules";

/** The item's own line, or why there is none. */
const lineOr =
  (manual: string): Template =>
  (item, workspace) =>
    item.rule ? addRule(item, workspace, item.rule) : { manual };

const NO_LINE = "Its advice does not come down to a line in an agent file.";

const DOUBTS: Record<string, string | undefined> = {
  stock:
    "Debrief could not tell the project's own command or terms for this, and a stock sentence would tell the agent little. Write the line by hand, or draft it with a model.",
  linked:
    "A linked document has the project's own wording for this, with conditions that a stock line would drop. Bring that line into the instructions by hand, or draft it with a model.",
  exception:
    "This is an exception to a line of the project's, and only the team can say how far it goes. Add it to that line by hand, or draft it with a model.",
  unproven: "The sessions do not show that one line would have prevented most of this, so try it by hand.",
} satisfies Record<Doubt, string>;
const OF_OWN_SET_UP = new Set(["recurring-failure", "repeated-request", "idle-requests"]);

export const TEMPLATES: Record<string, Template | undefined> = {
  "broken-rule": brokenRule,
  "stale-rule": staleRule,
  "conflicting-rules": conflictingRules,
  "recurring-failure": recurringFailure,
  "reported-failure": missedCheck,
  "unchecked-edits": missedCheck,
  "unfounded-claim": lineOr(NO_LINE),
  "bypassed-safeguard": (item, workspace) =>
    item.rule
      ? spokenRule(item, workspace, item.rule)
      : { manual: "Whether to allow this or to close the way is a person's decision." },
  "explained-away": lineOr("The check or the tool itself has to be mended, and no agent file."),
  "review-comments": lineOr(NO_LINE),
  "retry-loop": lineOr(NO_LINE),
  "wrong-path": wrongPath,
  "repeated-correction": repeatedCorrection,
  "re-reading": lineOr(NO_LINE),
  rediscovery,
  "opening-context": openingContext,
  "huge-output": lineOr("Only its author can tell which parts of the skill are reference material."),
  "cache-break": lineOr(
    "The cache depends on how a person runs the client and on the provider, and no agent file governs either.",
  ),
  "carried-context": lineOr("Only the person can tell when a task has ended and start a new session."),
  "idle-requests": lineOr(NO_LINE),
  "subagent-cost": lineOr("Forking a session is the person's choice, and no agent file governs it."),
  "repeated-request": repeatedRequest,
  "repeated-procedure": repeatedProcedure,
  "sandbox-friction": sandboxFriction,
  "hook-block": lineOr(
    "The fix is in the hook or the permission itself, and only its owner knows what it is meant to allow.",
  ),
  "compaction-mid-task": lineOr(NO_LINE),
  "repeated-denial": repeatedDenial,
};

export async function planFromTemplate(item: Item, workspace: Workspace): Promise<Plan> {
  if (isWithheld(item)) return { manual: `A fix needs its wording. ${NOBODY_SHARED}` };
  if (
    item.setAside === "covered" &&
    (!item.rule || fact(item, "instructionFile") || item.detector === "wrong-path")
  )
    return { manual: "The checkout no longer has what caused this. Mark it as fixed elsewhere." };
  if (item.fixOwner === "person" && !item.rule && OF_OWN_SET_UP.has(item.detector))
    return { manual: "This holds for one person's set-up, and the project's files are shared." };
  const doubt = DOUBTS[fact(item, "doubt")] ?? saysTooLittle(item);
  if (doubt) return { manual: doubt };
  const own = TEMPLATES[item.detector];
  if (own && fact(item, "detectorAction")) return rewordedItem(item, workspace, own);
  return (own && !fact(item, "change") ? own : modelItem)(item, workspace);
}
