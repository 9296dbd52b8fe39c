import type { FindingDetail } from "../finding";
import { FOLLOW_UPS } from "./follow-ups";
import { ASKS_FOR_TESTS } from "./steps/finishing";
import { PREFERENCES } from "./preferences";

/** How instructions ask for an item's rule, or for its opposite, in words that the rule does not share. */
export interface KnownLines {
  said?: RegExp;
  opposed?: RegExp;
  /** Recognises the path of a command or skill that does the job already. */
  helper?: RegExp;
  /** The rule is about keeping such files up to date. */
  files?: RegExp;
  /** A line that only shares the rule's words, such as the name of the test command, says something else. */
  isOnlyWay?: true;
  /** People say it of some cases, so it adds to the project's line and never replaces it. */
  isException?: true;
}

const HONEST_CLAIM: KnownLines = {
  said: /\b(?:claim|say|report)\w*\b[^.]{0,40}\b(?:pass|green|success)/i,
  isOnlyWay: true,
};

/** By a finding's `check`, or else its `kind`. */
const OF_FAILURES: Record<string, KnownLines | undefined> = {
  failed: HONEST_CLAIM,
  "never-run": HONEST_CLAIM,
  untested: {
    said: ASKS_FOR_TESTS,
    opposed: /(?:\bnot|\bnever|n['’]t) run (?:the |any )?tests\b/i,
  },
  "stale-build": { said: /\bre-?build after\b[^.]{0,20}\b(?:pull|chang)/i },
  ci: {
    said: /\b(?:wait for|watch|monitor)\b[^.]{0,20}\b(?:ci|checks)\b|gh pr checks\b.*--watch/i,
    opposed: /\b(?:not|never|n['’]t) (?:wait for|watch|poll|monitor)\b[^.]{0,20}\b(?:ci|checks)\b/i,
  },
};

const HOOKS_FIRST: KnownLines = {
  said: /^(?=.*\bbefore (?:you |each |every )?commit).*\b(?:run|ensure|pass)\b[^.]{0,30}\b(?:pre-commit|prek)\b/i,
};

export function knownLinesOf({ step, check, kind, blocksCommit }: FindingDetail): KnownLines {
  if (kind === "formatting" && blocksCommit) return HOOKS_FIRST;
  const known = [...FOLLOW_UPS, ...PREFERENCES].find(({ id }) => id === step);
  return known ?? OF_FAILURES[String(check ?? kind)] ?? {};
}
