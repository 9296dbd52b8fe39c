import type { Logged, SourceId } from "@/lib/logs/transcript/source-ids";
import type { Category, Severity } from "./categories";
import type { FindingDetail, FindingEvidence } from "./finding";
import type { Charge } from "./session/ledger";
import type { Step } from "./session/tool-step";
import type { SessionView } from "./session/view";

/** One occurrence. Those with the same key become one finding. */
export interface Observation {
  /** The signature, without the detector's id. */
  key: string;
  evidence: FindingEvidence[];
  detail: FindingDetail;
  /** When it stands for several occurrences. */
  count?: number;
  charges?: Charge[];
  /** When its first quoted event happened. The run fills it in. */
  at?: number;
  /** Low unless given. Cost findings take theirs from what they wasted. */
  severity?: Severity;
  /** No problem on its own: it matters only if it happens again. */
  candidate?: boolean;
}

/** The findings that one item is worded from: a single one, or those of several sessions. */
export interface Pattern {
  /** Newest first; a sample when there are many. */
  details: FindingDetail[];
  occurrences: number;
  /** The client that most of these sessions used, and the instruction file that it reads. */
  source: SourceId;
  instructionFile: string;
  /** The check that the project runs most often, if it runs any. */
  usualCheck: string | null;
  /** How many of the window's sessions ran tests. */
  testedSessions?: number;
  /** How many people these sessions belong to, if more than one. */
  people?: number;
}

/**
 * Why a line is advised but not drafted: it lacks the project's own command or terms, a linked document puts
 * conditions on it, it is an exception to a line of the project's, or the sessions do not show that it would help in most of them.
 */
export type Doubt = "stock" | "linked" | "exception" | "unproven";

export interface Wording {
  /** The thing to do, in a few words. */
  title: string;
  /** What happened, as a clause that can follow "In 9 of 12 sessions,". */
  seen: string;
  /** Why that matters, in whole sentences. */
  impact: string;
  action: string;
  /** The line for the instruction file, where that is the fix. */
  rule?: string;
  /** A person has to word that line. */
  doubt?: Doubt;
  /** The team's unless given. */
  fixOwner?: "team" | "person";
  /** The cause lies in the machine's set-up, which may be one person's alone. */
  ofMachine?: boolean;
  /** The logs show that it has been dealt with. */
  covered?: boolean;
  /** No agent can carry it out. */
  manual?: boolean;
  /** Overrides the detector's own, where these findings are more or less certain than usual. */
  certainty?: number;
  /** Overrides the detector's own, where the fix is harder or does less than usual. */
  ease?: number;
  /**
   * How many sessions it takes to be worth a change, if fewer or more than for other failures. An `order` was
   * given for good, and takes one. A `choice` may well be made on purpose, and takes very many.
   */
  weighs?: "order" | "heavy" | "light" | "choice";
  /** The share of the bill below which generic advice is not worth giving, if it is above the usual one. */
  minShare?: number;
  /** The facts behind the wording. */
  detail: FindingDetail;
}

/** Its text stays out of a findings-only push, but for what `UNTYPED` in typed-text.ts lists. */
export interface Detector {
  id: string;
  label: string;
  description: string;
  category: Category;
  /** Raise it when `detect` gives other findings, so that stored sessions are examined again. */
  version: number;
  /** The exposure of sessions in which the problem could occur; a finding's `detail.exposure` narrows it. */
  exposure: string | null;
  /** What a log must hold to show the problem. Sessions without it count neither for nor against. */
  needs?: Logged;
  /** From 0 to 1: how often a finding is a real problem. Below 0.5, its items stay at low severity. */
  certainty: number;
  /** From 0 to 1: how quickly it is fixed. */
  ease: number;
  /** Its advice would read much the same in any project. */
  generic?: boolean;
  /** Independent sessions needed for a project item, if more than two. */
  minSessions?: number;
  /** Whether an item's findings each take two quotes to show, such as a block and the way round it. */
  quotesInPairs?(detail: FindingDetail): boolean;
  /** One session is enough for an item with this key. */
  countsOnce?(key: string): boolean;
  /** Detectors that can see the same events from another side. Of two such items, the wider one stays. */
  overlaps?: string[];
  /** An item is left out when all its evidence is also that of an item from this other detector. */
  yieldsTo?: string;
  /** What the item of its cause should add, if this one may only be the result of a recurring failure. */
  asResult?(detail: FindingDetail): string | undefined;
  detect(session: SessionView): Observation[];
  /**
   * In a long session, `detect` sees one stretch at a time, with all prompts, compactions and requests. These
   * are the other events that it must see from every stretch.
   */
  landmarks?(session: SessionView): Step[];
  /** Groups keys that mean the same. They arrive most frequent first. */
  cluster?(keys: string[]): string[][];
  /** Null when these findings do not amount to advice. */
  advise(pattern: Pattern): Wording | null;
  /** Today's key for one that an older version wrote, so that its item keeps its id. */
  upgradeKey?(key: string, fromVersion: number): string;
}

/** The action and rule of advice whose fix is one line of instruction. */
export function addRule({ instructionFile }: Pattern, rule: string): Pick<Wording, "action" | "rule"> {
  return { rule, action: `Add to ${instructionFile}: “${rule}”` };
}

/** The same for a line that helps only once a person has put the project's commands or terms in it. */
export function inOwnTerms(
  { instructionFile }: Pattern,
  rule: string,
): Pick<Wording, "action" | "rule" | "doubt"> {
  return {
    rule,
    doubt: "stock",
    action: `Say in ${instructionFile}, with the project's own commands and names: “${rule}”`,
  };
}

const OWN_INSTRUCTIONS: Partial<Record<SourceId, string>> = {
  "claude-code": "`~/.claude/CLAUDE.md`",
  codex: "`~/.codex/AGENTS.md`",
};

/** The same for a line that holds only in one person's set-up. It has no `rule`, so nothing is drafted for the repository. */
export function addOwnRule(source: SourceId, rule: string): Pick<Wording, "action" | "rule" | "fixOwner"> {
  const action = `Add to your own ${OWN_INSTRUCTIONS[source] ?? "instructions"}: “${rule}”`;
  return { action, rule: undefined, fixOwner: "person" };
}
