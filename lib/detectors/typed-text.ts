import type { Finding } from "./finding";

/** What of a detector's findings is known to hold nothing that a person typed. Numbers and flags never do. */
export interface Untyped {
  /** `words`: the key lists typed words, which are compared one by one. Unless given, it is typed as a whole. */
  key?: "open" | "words";
  /** In a key of words, what stands before this mark is not typed. */
  openBefore?: string;
  /** It quotes calls and their output, never a prompt. */
  quotes?: true;
  facts?: string[];
}

const INSTRUCTION = ["instructionFile", "instructionText"];

const ofCalls = (...facts: string[]): Untyped => ({ key: "open", quotes: true, facts });
/** A request has no text, so these quote whatever event is near it, which is often a prompt. */
const ofRequests = (...facts: string[]): Untyped => ({ key: "open", facts });

/**
 * The list of what a findings-only push may show. A detector or a fact that is not named here counts as typed
 * and stays on its machine. When this changes, clients push again and a server cleans what it holds.
 */
export const UNTYPED: Record<string, Untyped> = {
  "recurring-failure": ofCalls(
    ...["kind", "name", "cause", "command", "commands", "workedInstead", "workedAfter", "exposure", "files"],
    ...[
      "form",
      "launch",
      "program",
      "calledAs",
      "workedNext",
      "skill",
      "inSubagent",
      "ownSkill",
      "lookUp",
      "wrapper",
      "rules",
    ],
    ...INSTRUCTION,
  ),
  "wrong-path": ofCalls(
    "kind",
    "path",
    "missingPart",
    "sought",
    "found",
    "workedInstead",
    "inSubagent",
    ...INSTRUCTION,
  ),
  "sandbox-friction": ofCalls("kind", "thing", "cause", "commands", "prefix", "allow", "folder"),
  "hook-block": ofCalls("kind", "message", "commands", "workedInstead", "hook", "inSubagent"),
  "bypassed-safeguard": ofCalls("kind", "means", "targets", "branch"),
  "unfounded-claim": { key: "open", facts: ["kind"] },
  "explained-away": { key: "open", facts: ["kind", "command", "server"] },
  "review-comments": { key: "open", facts: ["kind"] },
  "retry-loop": ofCalls("command"),
  "unchecked-edits": ofCalls("files", "kind", "command"),
  "repeated-procedure": ofCalls("names", "steps"),
  "re-reading": ofCalls("path"),
  rediscovery: ofCalls("topic", "command", "term", "path"),
  "huge-output": ofCalls("kind", "subject"),
  "cache-break": ofRequests("cause", "fromModel", "toModel"),
  "idle-requests": ofRequests("tool"),
  "compaction-mid-task": ofRequests("files"),
  "subagent-cost": ofRequests("agentType"),
  "opening-context": ofRequests("largest", "unused"),
  "carried-context": ofRequests(),
  "reported-failure": { key: "open", facts: ["check", "command", "jobs", "files"] },
  "repeated-correction": { key: "words" },
  "repeated-denial": { key: "words", openBefore: " because ", facts: ["command"] },
  "repeated-request": { key: "words", facts: ["skill"] },
};

export function untypedOf(detector: string): Untyped {
  return Object.hasOwn(UNTYPED, detector) ? (UNTYPED[detector] ?? {}) : {};
}

/** Stands where a quote has stayed on its machine. */
export const NOT_SHARED = "[not shared]";

/** Flags in the detail of a finding whose signature is hashed: its words stayed behind, or their author shared them. */
export const WITHHELD = "withheld";
export const SHARED = "shared";

export const isWithheld = ({ detail }: Pick<Finding, "detail">): boolean => detail[WITHHELD] === true;
export const isShared = ({ detail }: Pick<Finding, "detail">): boolean => detail[SHARED] === true;
