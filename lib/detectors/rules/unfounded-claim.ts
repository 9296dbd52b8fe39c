import { addRule, type Detector, type Observation } from "@/lib/detectors/detector";
import { TESTS_PASSED } from "@/lib/detectors/failures/check-outcome";
import { endsOf, lineMatching } from "@/lib/detectors/failures/output-ends";
import { cite } from "@/lib/detectors/session/evidence";
import type { Step } from "@/lib/detectors/session/tool-step";
import type { Call, SessionView } from "@/lib/detectors/session/view";
import { sentences } from "@/lib/detectors/text/content-words";
import { commonest, facts } from "@/lib/detectors/text/details";
import { isSourceFile } from "@/lib/detectors/text/paths";
import { code } from "@/lib/detectors/text/phrases";

const CLAIM =
  /\b(?:all (?:\d[\d,]* |the )?(?:unit |existing )?tests|^\W*tests|the (?:full |whole )?test suite)\W{0,4}(?:(?:are|is|now|still) )*(?:pass(?:es|ed|ing)?|green)\b|(?:所有|全部)[测測][试試](?:均|都|已)*通[过過]|[测測][试試]全部?通[过過]/i;
/** A reply that owns up to a failure, or speaks of the future, claims nothing false. */
const OWNS_UP = /fail|pre-?existing|unrelated|except|flaky|not (?:been )?run|n['’]t run|失[败敗]/i;
const NOT_A_FACT = /\b(?:should|will|would|if|once|ensure|verify|confirm|until|must|when|CI)\b|\[ \]|[?？]/i;
/** Only a runner's own summary: passing tests also print lines about things that fail. */
const TESTS_FAILED =
  /^\W*(?:Tests?(?: Files)?:?\s+)?[1-9]\d* (?:failed|failing|fail)\b|\b\d+ passed[,;] [1-9]\d* failed|^--- FAIL\b/m;
/** Within this many events of its start, a long session is seen whole. */
const SEEN_WHOLE = 200;

const runsTests = ({ main }: Call): boolean => main.some(({ check }) => check === "test");

/** Hooks, scripts, subagents and background jobs can all run tests where the log does not name them. */
function mayHaveTested({ event, main }: Call): boolean {
  if (event.action !== "shell") return /^(?:agent|wait|mcp|other|skill)$/.test(event.action);
  const isUnknown = main.some(({ kind, program }) => kind === "other" && program !== "git");
  return (
    isUnknown || /test|check|verify|\bci\b/i.test(event.subject) || TESTS_PASSED.test(endsOf(event.output))
  );
}

function claimIn({ event }: Step, next: Step | undefined): string | undefined {
  if (event.kind !== "reply" || (next && next.event.kind !== "prompt") || OWNS_UP.test(event.text))
    return undefined;
  return sentences(event.text).find((sentence) => CLAIM.test(sentence) && !NOT_A_FACT.test(sentence));
}

function detect({ main }: SessionView): Observation[] {
  return main.steps.flatMap((step, position): Observation[] => {
    const claim = claimIn(step, main.steps[position + 1]);
    if (!claim) return [];
    const before = main.calls.filter(({ index }) => index < step.index);
    const last = before.findLast((call) => runsTests(call) || mayHaveTested(call));
    if (last) {
      const failure = runsTests(last) ? lineMatching(endsOf(last.event.output), TESTS_FAILED) : undefined;
      // With its changes stashed, the agent was looking at somebody else's failure.
      if (!failure || last.event.subject.includes("stash")) return [];
      const evidence = [...cite(step, claim), ...cite(last, failure)];
      return [{ key: "failed", evidence, severity: "medium", detail: { kind: "failed" } }];
    }
    const edit = before.findLast(({ edits }) => edits.some(isSourceFile));
    const isContinued =
      main.thread.forkedFrom !== undefined ||
      main.steps
        .slice(0, position)
        .some(({ event }) => event.kind === "compaction" || event.kind === "notice");
    if (!edit || isContinued || step.index > SEEN_WHOLE) return [];
    return [
      { key: "never-run", evidence: cite(step, claim), severity: "medium", detail: { kind: "never-run" } },
    ];
  });
}

export const unfoundedClaim: Detector = {
  id: "unfounded-claim",
  label: "Unfounded claim",
  description: "The agent says that the tests pass, although their last run failed or none took place.",
  category: "accuracy",
  version: 1,
  quotesInPairs: () => true,
  exposure: "edited",
  needs: "results",
  certainty: 0.8,
  ease: 0.8,
  countsOnce: () => true,
  cluster: (keys) => [keys],
  detect,
  advise(pattern) {
    const command = pattern.usualCheck ?? undefined;
    const kinds = new Set(pattern.details.map(({ kind }) => kind));
    const truths = [
      kinds.has("failed") && "their last run had failed",
      kinds.has("never-run") && "it had not run them",
    ];
    return {
      title: "Check the agent's word that the tests pass",
      seen: `the agent said that the tests pass, although ${truths.filter(Boolean).join(" or ")}`,
      impact: "Whoever trusts the summary merges work that has not passed.",
      ...addRule(
        pattern,
        `Say that the tests pass only after a run of ${command ? code(command) : "them"} has passed, and name every test that still fails.`,
      ),
      detail: facts({ kind: commonest(pattern.details, "kind"), command }),
    };
  },
};
