import type { Category, Severity } from "@/lib/core/categories";
import type { SourceId } from "@/lib/transcript/source-ids";
import type { FindingDetail, FindingEvidence } from "./finding";
import type { Charge } from "./session/ledger";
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
}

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
  /** The team's unless given. */
  fixOwner?: "team" | "person";
  /** The cause lies in the machine's set-up, which may be one person's alone. */
  ofMachine?: boolean;
  /** No agent can carry it out. */
  manual?: boolean;
  /** Overrides the detector's own, where these findings are more or less certain than usual. */
  certainty?: number;
  /** The share of the bill below which generic advice is not worth giving, if it is above the usual one. */
  minShare?: number;
  /** The facts behind the wording. */
  detail: FindingDetail;
}

export interface Detector {
  id: string;
  label: string;
  description: string;
  category: Category;
  /** Raise it when `detect` gives other findings, so that stored sessions are examined again. */
  version: number;
  /** The exposure of sessions in which the problem could occur; a finding's `detail.exposure` narrows it. */
  exposure: string | null;
  /** From 0 to 1: how often a finding is a real problem. Below 0.5, its items stay at low severity. */
  certainty: number;
  /** From 0 to 1: how quickly it is fixed. */
  ease: number;
  /** Its advice would read much the same in any project. */
  generic?: boolean;
  /** Independent sessions needed for a project item, if more than two. */
  minSessions?: number;
  /** An item is left out when all its evidence is also that of an item from this other detector. */
  yieldsTo?: string;
  detect(session: SessionView): Observation[];
  /** Groups keys that mean the same. They arrive most frequent first. */
  cluster?(keys: string[]): string[][];
  /** Its keys list words that a person typed. A findings-only push leaves out those that it does not quote. */
  keyedByTypedWords?: true;
  /** Null when these findings do not amount to advice. */
  advise(pattern: Pattern): Wording | null;
  /** Today's key for one that an older version wrote, so that its item keeps its id. */
  upgradeKey?(key: string, fromVersion: number): string;
}

/** The action and rule of advice whose fix is one line of instruction. */
export function addRule({ instructionFile }: Pattern, rule: string): Pick<Wording, "action" | "rule"> {
  return { rule, action: `Add to ${instructionFile}: “${rule}”` };
}
