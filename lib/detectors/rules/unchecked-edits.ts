import {
  addRule,
  type Detector,
  type Observation,
  type Pattern,
  type Wording,
} from "@/lib/detectors/detector";
import { TESTS_PASSED } from "@/lib/detectors/failures/check-outcome";
import { endsOf } from "@/lib/detectors/failures/output-ends";
import { cite } from "@/lib/detectors/session/evidence";
import type { Step } from "@/lib/detectors/session/tool-step";
import type { Call, SessionView } from "@/lib/detectors/session/view";
import type { Command } from "@/lib/detectors/shell/classify";
import { INTERPRETERS } from "@/lib/detectors/shell/programs";
import { nameOfCheck } from "@/lib/detectors/shell/runnable";
import { commonest, commonValues, facts } from "@/lib/detectors/text/details";
import { shortNames, isSourceFile } from "@/lib/detectors/text/paths";
import { code, listed } from "@/lib/detectors/text/phrases";
import { wentThrough } from "@/lib/logs/transcript/results";

/** Running the code counts, and so does a commit whose hook ran the tests, or a check that a person stopped. */
function checks({ commands, event, changes }: Call): boolean {
  const wasStopped = event.denial?.by === "person" || event.status === "interrupted";
  if (!wentThrough(event) && event.status !== "failed" && !wasStopped) return false;
  if (/diagnostics|run_?tests?/i.test(event.name)) return true;
  return commands.some(
    ({ check, program, head }) =>
      check !== undefined ||
      (!changes && INTERPRETERS.has(program)) ||
      /^(?:go|cargo|dotnet|deno) run|^bun run .*\./.test(head) ||
      (head === "git commit" && /\b(?:pass(?:ed)?|lint-staged|pre-commit|lefthook)\b/i.test(event.output)),
  );
}

/** `#` and `*` also start code, as in `#include` and `*pointer`, so they need a space after them. */
const COMMENT_OR_BLANK = /^[+-]\s*(?:$|\/\/(?!go:|\s*@ts-)|\/\*(?!.*\*\/\s*\S)|\*\/\s*$|[#*](?: |$))/;

function changesCode({ event, edits }: Call): boolean {
  const changed = (event.edits ?? []).flatMap(({ diff }) => diff.match(/^[+-].*/gm) ?? []);
  return (
    edits.some(isSourceFile) &&
    (changed.length === 0 || !changed.every((line) => COMMENT_OR_BLANK.test(line)))
  );
}

function lastWord({ main }: SessionView): Step | undefined {
  return main.steps.findLast(
    ({ event }) => event.kind !== "notice" && !(event.kind === "prompt" && event.origin === "command"),
  );
}

/** The last call that may have checked the code, and the edits of source files since. */
function sinceLastCheck({ threads, calls }: SessionView): { check?: Call; unchecked: Call[] } {
  // Without a subagent's own log, nothing says that it ran no check.
  const logged = new Set(threads.map(({ thread }) => thread.sourceId));
  const mayCheck = (call: Call): boolean =>
    checks(call) || (call.event.action === "agent" && !logged.has(call.event.childThread ?? ""));

  const ordered =
    threads.length > 1 ? calls.toSorted((a, b) => (a.event.at ?? 0) - (b.event.at ?? 0)) : calls;
  const position = ordered.findLastIndex(mayCheck);
  const unchecked = ordered.slice(position + 1).filter(changesCode);
  return { check: ordered[position], unchecked };
}

/** A project may start its tests in a way that is not known here. */
const NAMES_TESTS = /test|\b(?:specs?|e2e|verify|ci)\b/i;

const mayTest = ({ main, event }: Call): boolean =>
  main.some(
    ({ check, kind, text }) =>
      check === "test" || (/check|other/.test(kind) && NAMES_TESTS.test(text.slice(0, 200))),
  ) || (event.action === "shell" ? TESTS_PASSED.test(endsOf(event.output)) : /run_?tests?/i.test(event.name));

/** Compiling a scratch file checks nothing of the project. */
const projectCheckOf = ({ main }: Call): Command | undefined =>
  main.find(
    ({ check, args }) => check && !args.some((arg) => arg.startsWith("/tmp/") && /\.\w{1,5}$/.test(arg)),
  );

/** A call that may have run tests, or else the last build or lint run and the last edit of source files. */
function testing({ calls, threads }: SessionView): { test?: Call; build?: Call; edit?: Call } {
  const logged = new Set(threads.map(({ thread }) => thread.sourceId));
  const isUnlogged = ({ event }: Call): boolean =>
    event.action === "agent" && !logged.has(event.childThread ?? "");
  const test = calls.find((call) => mayTest(call) || isUnlogged(call));
  if (test) return { test };
  const build = calls.findLast(projectCheckOf);
  return { build, edit: calls.findLast(changesCode) };
}

function landmarks(session: SessionView): Step[] {
  const { check, unchecked } = sinceLastCheck(session);
  const { steps } = session.main;
  const ending = steps.slice(lastWord(session)?.index);
  const { test, build, edit } = testing(session);
  return [...new Set([check, unchecked.at(-1), test, build, edit].flatMap((call) => call ?? [])), ...ending];
}

function onlyBuilt(session: SessionView): Observation[] {
  const { build, edit } = testing(session);
  if (!build || !edit) return [];
  const command = projectCheckOf(build)?.head;
  const detail = facts({ kind: "untested", command, files: edit.edits.filter(isSourceFile).slice(0, 5) });
  return [{ key: "untested", evidence: [...cite(build), ...cite(edit)], candidate: true, detail }];
}

function wordUntested(pattern: Pattern): Wording | null {
  const { testedSessions = 0, details, usualCheck } = pattern;
  if (testedSessions < 2) return null;
  const build = code(commonest(details, "command"));
  const tests = usualCheck && NAMES_TESTS.test(usualCheck) ? ` (${code(usualCheck)})` : "";
  return {
    title: "Have the agent run the tests, and not only a build or a lint run",
    seen: `the agent edited source files and checked them with commands such as ${build}, but ran no test`,
    impact: `The project has tests, which ${testedSessions} other sessions ran.`,
    ...addRule(
      pattern,
      `After you change source files, run the tests that cover them${tests}, and report the result or say that there are none. A build or a lint run that passes is not enough.`,
    ),
    // The logs show neither that those files have tests nor that any harm came of it. Harm is a reported failure.
    doubt: "unproven",
    certainty: 0.45,
    ease: 0.4,
    weighs: "light",
    detail: { kind: "untested" },
  };
}

function detect(session: SessionView): Observation[] {
  if (lastWord(session)?.event.kind !== "reply") return [];
  const { unchecked } = sinceLastCheck(session);
  if (unchecked.length === 0) return onlyBuilt(session);
  const files = [...new Set(unchecked.flatMap(({ edits }) => edits.filter(isSourceFile)))];
  return [
    {
      key: "source",
      evidence: cite(unchecked.at(-1)),
      severity: files.length >= 3 ? "medium" : "low",
      detail: { files: files.slice(0, 5) },
    },
  ];
}

export const uncheckedEdits: Detector = {
  id: "unchecked-edits",
  label: "Unchecked edits",
  description: "Source files are edited and no check runs after the last edit, or no test runs at all.",
  category: "accuracy",
  version: 5,
  exposure: "edited",
  certainty: 0.7,
  ease: 0.8,
  detect,
  landmarks,
  advise(pattern) {
    if (commonest(pattern.details, "kind") === "untested") return wordUntested(pattern);
    const { usualCheck: command, details } = pattern;
    if (!command) return null;
    const files = commonValues(details, "files");
    return {
      title: `Have the agent run ${code(command.length > 40 ? nameOfCheck(command) : command, 40)} after its last edit`,
      seen: "the agent edited source files and finished with no test, build or lint run afterwards",
      impact: `Changes to ${listed(shortNames(files).map((file) => code(file))) || "files that have gone since"} were handed over unchecked. The check that other sessions run most is ${code(command)}.`,
      ...addRule(
        pattern,
        `After your last edit to source files, run ${code(command, 160)}${command.includes("PACKAGE") ? " for each package that you changed," : ""} and report the result.`,
      ),
      // A last small edit is often rightly left unchecked.
      certainty: 0.55,
      detail: { command, files },
    };
  },
};
