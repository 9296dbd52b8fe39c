import {
  addRule,
  type Detector,
  type Observation,
  type Pattern,
  type Wording,
} from "@/lib/detectors/detector";
import { BLAMES_ELSE, ciFailures, ciReports, NOT_ITS_OWN } from "@/lib/detectors/failures/ci-failures";
import { ONLY_IN_CI, wordOnlyInCi } from "@/lib/detectors/failures/only-in-ci";
import { seenByPeople, wordSeenByPeople } from "@/lib/detectors/failures/seen-by-people";
import { CAME_BACK, cameBack, wordCameBack } from "@/lib/detectors/session/came-back";
import { answerTo, READS_CI, shows } from "@/lib/detectors/session/deeds";
import { cite, MAX_QUOTE, wastedTurn } from "@/lib/detectors/session/evidence";
import { mentions } from "@/lib/detectors/session/instructions";
import { coverageGate, termsOf } from "@/lib/detectors/session/step-terms";
import type { Step } from "@/lib/detectors/session/tool-step";
import { type Call, type SessionView, carriedOut } from "@/lib/detectors/session/view";
import { sentences } from "@/lib/detectors/text/content-words";
import { isComposed } from "@/lib/detectors/text/corrections";
import { commonest, commonValues, facts, tally } from "@/lib/detectors/text/details";
import { withoutRoot } from "@/lib/detectors/text/paths";
import { code, listed, quoted, shorten } from "@/lib/detectors/text/phrases";
import type { Deed } from "@/lib/detectors/text/steps/follow-up";
import { isHumanPrompt } from "@/lib/logs/transcript/events";

const END_TO_END = /(?:\b|_|test)e2e(?![\da-f]{3})|end[- ]to[- ]end|playwright|cypress|端到端/i;
const INTEGRATION = /\bintegration\b|\btests?:int\b/i;
/** A run of the usual tests does not hold these. */
const SUITE_APART = /\b(?:mobile|browser|visual|smoke|acceptance)[ -](?:tests?|specs?)\b/i;
/** The suite that a script such as `test:unit` picks. */
const SUITE = /\btests?:([a-z]+)/i;
const CHECK_NAMES: [check: string, pattern: RegExp][] = [
  ["ci", /\/actions\/runs\//],
  ["typecheck", /\btype[- ]?(?:check\w*|errors?)\b|\b(?:tsc|mypy|pyright)\b|\bTS\d{4}\b|类型/i],
  ["lint", /\b(?:lint\w*|eslint|clippy|ruff|biome|prettier|rubocop|gofmt)\b/i],
  ["lint", /^\d+:\d+ +error /],
  ["e2e", END_TO_END],
  ["integration", INTEGRATION],
  ["test", /\b(?:tests?|specs?|pytest|jest|vitest|e2e)\b|测试|单测/i],
  // A runner's capitals. Any program may print "failed".
  ["test", /^\W*FAIL/],
  ["build", /\b(?:build|compil\w+)\b|^error\[E\d+\]|\berror CS\d+|cannot find symbol|编译|构建/i],
  ["ci", /\b(?:CI|pipeline|workflow|github actions?)\b|流水线/i],
];
const FAILING =
  /\b(?:fail(?:s|ed|ing|ures?)?|broken?|breaks|is red|are red|errors?|still an issue|(?:not|n['’]t) (?:pass|compil|build)\w*)\b|失败|报错|不通过|没过|没通过|挂了|过不了/i;
const HYPOTHETICAL =
  /\b(?:if|when|whenever|unless|should|would|could|can|may|will|ensure|make sure|in case|no|0|zero|without)\b[^,.]{0,40}\b(?:fail|error|break)|\b(?:add|write|create|cover)\b.{0,40}\btests?\b|\bwhat happens\b|\b(?:is|are) (?:gone|fixed)\b|\bpass(?:es)? now\b|error (?:handling|messages?)|如果|添加|写[一个]/i;
/** A run of some files or tests would not have found a failure in the others. */
const PICKS_SOME = /["']|::|\w[/_]\w|\w\.\w+(?:\s|$)|\s-(?:k|t|run)\b/;
const RUNS_NONE = /\s--(?:list(?:Tests|-tests)?|collect-only|no-run|dry-run|help|version)(?:\s|$)/;
const ALL_IS_WELL = /^\W*(?:all (?:clean|good|green|pass)|lgtm|looks good|no (?:errors|issues|failures))/i;
/** A review speaks of failures that the code could have, not of a check that was run. */
const REVIEW =
  /^\W*(?:P[0-3]|findings?|severity|(?:high|medium|low|critical|major|minor|nit)\W*[:—-])|^#{1,4} .*\b(?:review|findings)\b/im;
/** It asks whether something fails. "Why" and "how come" say that it does. */
const WONDERS =
  /^(?!.*\b(?:why|how come)\b)(?:\w+,? )?(?:is|are|do|does|did|should|would|can|could)(?:n['’]t)? (?!you\b).*\?$/i;
const MENDS: Deed = { checks: true, runs: /^(?!git )\S+ (?:add|install)\b/ };
const MIN_QUOTE_WORDS = 3;
const ONE_WORD = /^\P{L}*[a-z]+\P{L}*$/iu;
/** In a longer sentence, the check and the failure are seldom about each other. */
const MAX_APART = 50;
/** As in `acme/test-repo` or `build-tools`, which name no check. */
const PART_OF_NAME = /\b(?:test|build|spec)-\w+/gi;
const LABELS: Record<string, string> = {
  typecheck: "the type check",
  lint: "the linter",
  test: "the tests",
  e2e: "the end-to-end tests",
  integration: "the integration tests",
  build: "the build",
};

/** People call every suite "the tests". The rest of the report, such as pasted output, may say which one failed. */
function kindOfTests(near: string, text: string): string {
  if (/\bunit\b/i.test(near)) return "test";
  if (SUITE_APART.test(near) || /playwright|cypress|\be2e\//i.test(text)) return "e2e";
  // What fails in CI may pass locally, as when a package is missing there.
  return /\bCI\b|github actions?/i.test(near) && !/\blocal/i.test(text) ? "ci" : "test";
}

function kindOfRun(command: string): string {
  if (END_TO_END.test(command)) return "e2e";
  return INTEGRATION.test(command) ? "integration" : "test";
}

/** The last of these runs that would have shown the failure. One suite's script does not run another's tests. */
function commandFor(check: string, runs: string[], report: string): string | undefined {
  const named = runs.findLast((text) => mentions(report, text) && !report.includes(`${text}:`));
  if (named || check !== "test") return named ?? runs.at(-1);
  const words = new Set(report.toLowerCase().split(/\W+/));
  const suiteOf = (text: string): string => SUITE.exec(text)?.[1]?.toLowerCase() ?? "";
  const namesSuite = SUITE.test(report);
  return (
    runs.findLast((text) => suiteOf(text) !== "" && words.has(suiteOf(text))) ??
    runs.findLast((text) => /^(?:|all|run|ci)$/.test(suiteOf(text))) ??
    runs.findLast((text) => suiteOf(text) === "unit" && !namesSuite)
  );
}

/** A word or two, such as a runner's "FAILED", shows nothing without the rest of its line. */
function inFull(sentence: string, text: string): string {
  if (sentence.split(/\s+/).length >= MIN_QUOTE_WORDS) return sentence;
  const line = text.split("\n").find((one) => one.includes(sentence));
  return line && line.length <= MAX_QUOTE ? line.trim() : sentence;
}

function reportIn({ event }: Step): { check: string; sentence: string } | undefined {
  const fromPerson =
    event.kind === "prompt" &&
    (event.origin === "typed" || event.origin === "headless") &&
    !isComposed(event.text);
  const fromCi = (event.kind === "notice" || event.kind === "prompt") && /^<ci[-_]/.test(event.text);
  if (!fromPerson && !fromCi) return undefined;
  const text = event.text.slice(0, 2000);
  if (ALL_IS_WELL.test(text) || REVIEW.test(text) || BLAMES_ELSE.test(text)) return undefined;
  for (const sentence of sentences(text)) {
    const at = sentence.search(FAILING);
    if (at < 0 || HYPOTHETICAL.test(sentence) || WONDERS.test(sentence) || NOT_ITS_OWN.test(sentence))
      continue;
    const near = sentence.includes("/actions/runs/")
      ? sentence
      : sentence.slice(Math.max(0, at - MAX_APART), at + MAX_APART).replace(PART_OF_NAME, " ");
    const check = CHECK_NAMES.find(([, pattern]) => pattern.test(near))?.[0];
    const quote = inFull(sentence, text);
    if (check && !ONE_WORD.test(quote))
      return { check: check === "test" ? kindOfTests(near, text) : check, sentence: quote };
  }
  return undefined;
}

/** The check that the agent's answer shows to have failed, if it treats the report as one of a failure. */
function borneOut(session: SessionView, step: Step, check: string): string | undefined {
  const { calls, isPartial } = answerTo(session, step);
  // People also say "the build" and "the tests" of CI as a whole.
  if (shows(calls, READS_CI)) return check === "build" || check === "test" ? "ci" : check;
  return isPartial || calls.some(({ changes }) => changes) || shows(calls, MENDS) ? check : undefined;
}

function detect(session: SessionView): Observation[] {
  const { main, root } = session;
  const callAt = new Map(main.calls.map((call) => [call.index, call]));
  const runs: { check: string; text: string }[] = [];
  for (const call of main.calls)
    for (const { check, text } of call.main)
      if (check && carriedOut(call) && !PICKS_SOME.test(text) && !RUNS_NONE.test(text))
        runs.push({ check: check === "test" ? kindOfRun(text) : check, text });
  const observations: Observation[] = [];
  let turn: Call[] = [];
  let ended = false;
  // A check that the session was opened to mend was failing before the agent touched anything.
  const opening = main.steps.find(({ event }) => isHumanPrompt(event));
  const task = opening && reportIn(opening)?.check;

  for (const step of main.steps) {
    const report = ended && turn.some(({ changes }) => changes) ? reportIn(step) : undefined;
    const failed = report && report.check !== task && borneOut(session, step, report.check);
    if (failed) {
      const ofKind = runs.filter(({ check }) => check === failed).map(({ text }) => text);
      const command = commandFor(failed, ofKind, report.sentence);
      observations.push({
        key: failed,
        evidence: cite(step, report.sentence),
        charges: wastedTurn(step),
        severity: "medium",
        detail: facts({
          check: failed,
          byPerson: true,
          report: shorten(report.sentence, 160),
          command: command && shorten(withoutRoot(command, root), 120),
        }),
      });
    }
    const call = callAt.get(step.index);
    if (call) turn.push(call);
    // A short follow-up such as "commit it" does not end the work that is reported on.
    if (report || (step.event.kind === "prompt" && step.event.text.length > 40)) turn = [];
    if (call || step.event.kind === "reply") ended = !call;
  }
  return observations;
}

function wordCi(pattern: Pattern, check: string, command: string): Wording | undefined {
  const stale = listed(commonValues(pattern.details, "files").map((file) => code(file)));
  const [partial, partials = 0] = tally(pattern.details, "partial")[0] ?? [];
  const part = partial && partials * 2 >= pattern.details.length ? code(partial) : "";
  if (check === "generated")
    return {
      title: `Have the agent run ${code(command)} before it pushes`,
      seen: `CI failed because the files that ${code(command)} generates were out of date`,
      impact: `${part && `In ${partials} of them, the agent had run only ${part}. `}Each time costs a round of CI and another commit.`,
      ...addRule(
        pattern,
        part
          ? `Where you would run ${part}, run the whole ${code(command)} and commit the result. ${part} alone leaves ${stale || "other generated files"} stale, and CI fails.`
          : `Before you push, run ${code(command)} if your change affects what it generates${stale && `, such as ${stale}`}, and commit the result: CI fails otherwise.`,
      ),
      certainty: 0.9,
      detail: { check, command },
    };
  if (check !== "ci") return undefined;
  const usual = tally(pattern.details, "jobs").filter(
    ([, count]) => count >= Math.min(2, pattern.details.length),
  );
  const jobs = usual.slice(0, 3).map(([job]) => job);
  const where = jobs.length > 0 ? `, in jobs such as ${listed(jobs.map((job) => code(job)))}` : "";
  const reports = pattern.details.filter(({ byPerson }) => byPerson).length;
  const watch = pattern.details.some(({ usesGh }) => usesGh) ? " with `gh pr checks --watch`" : "";
  const gate = tally(pattern.details, "gate").some(([, count]) => count >= 2)
    ? termsOf(check, pattern.details)
    : undefined;
  return {
    title: "Have the agent see CI pass before it hands over",
    seen: `CI failed after the agent had pushed its edits${where}${gate ? `, also on ${commonest(pattern.details, "gate")}` : ""}`,
    impact: "Each failure costs a round of CI.",
    ...addRule(
      pattern,
      `${gate ? `${gate.rule} ` : ""}After you push to a pull request, wait for its checks${watch}, and fix the failures that your change caused before you say that the work is done.`,
    ),
    doubt: watch ? undefined : "stock",
    // An agent that finds the failure by itself already does what the line asks.
    certainty: reports >= Math.min(2, pattern.details.length) ? 0.8 : 0.45,
    detail: { check, jobs },
  };
}

export const reportedFailure: Detector = {
  id: "reported-failure",
  label: "Reported failure",
  description:
    "A person or CI reports a failing check, or a fix that did not work, after the agent has finished its edits.",
  category: "accuracy",
  version: 16,
  quotesInPairs: ({ check }) => check === ONLY_IN_CI,
  exposure: "edited",
  certainty: 0.8,
  ease: 0.8,
  detect(session) {
    const reports = detect(session);
    const told = new Set(reports.map(({ evidence }) => evidence[0]?.eventKey));
    // A prompt counts once, for the first of these that sees it.
    const pointers = ciReports(session).filter(({ evidence: [cited] }) => {
      const step = session.typed.find(({ number }) => number === cited?.event);
      return step && borneOut(session, step, "ci");
    });
    const others = [...pointers, ...cameBack(session), ...seenByPeople(session)].filter(
      ({ evidence: [cited] }) => !told.has(cited?.eventKey) && told.add(cited?.eventKey),
    );
    const usesGh = session.calls.some(({ main }) => main.some(({ program }) => program === "gh"));
    const all = [...reports, ...others, ...ciFailures(session.main)];
    const gate = all.some(({ key }) => key === "ci") ? coverageGate(session) : {};
    return all.map((seen) =>
      seen.key === "ci" ? { ...seen, detail: { ...seen.detail, ...(usesGh && { usesGh }), ...gate } } : seen,
    );
  },
  advise(pattern) {
    const [check = "", report = "", command = ""] = ["check", "report", "command"].map((field) =>
      commonest(pattern.details, field),
    );
    if (check === CAME_BACK) return wordCameBack(pattern);
    if (check === ONLY_IN_CI) return wordOnlyInCi(pattern);
    if (check === "screenshot") return wordSeenByPeople(pattern);
    const special = wordCi(pattern, check, command);
    if (special) return special;
    const label = LABELS[check] ?? check;
    const toRun = command ? code(command) : label;
    // These suites are too slow to follow every edit.
    const when = /^(?:e2e|integration)$/.test(check) ? `a change that ${label} cover` : "your last edit";
    return {
      title: `Have the agent run ${toRun} before it finishes`,
      seen: `a failure of ${label} had to be reported after the agent had finished its edits`,
      impact: `Each report costs a person a turn${report ? `, as in ${quoted(report)}` : ""}.`,
      ...addRule(
        pattern,
        `After ${when}, run ${toRun} and fix what fails before you say that the work is done.`,
      ),
      ...(!command && {
        doubt: "stock",
        action: `Say in ${pattern.instructionFile} how to run ${label} locally, with any set-up, and after which changes the agent is to do so before it says that the work is done.`,
      }),
      detail: facts({ check, report, command }),
    };
  },
};
