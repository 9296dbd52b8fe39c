import type { FileEdit } from "@/lib/logs/transcript/events";
import { wentThrough } from "@/lib/logs/transcript/results";
import { cite } from "../session/evidence";
import type { Call, ThreadView } from "../session/view";
import { baseName, belongsToTests, isSourceFile, isTestFile } from "../text/paths";
import type { Bypass } from "./bypass";

const SUPPRESSION =
  /(?:\/\/|\/\*|#) ?((?:eslint-disable(?:-next-line|-line)?|biome-ignore|swiftlint:disable|rubocop:disable)(?: [\w@/-]+)?|@ts-(?:ignore|nocheck)|noqa(?:: ?\w+)?|(?:type|pyright): ignore(?:\[[\w-]+\])?|nolint(?::\w+)?|pylint: disable=[\w-]+)|(#!?\[allow\([\w:]+\)\]|@SuppressWarnings)/;
/** Only the forms that skip on every machine. */
const SKIP =
  /^\+\s*((?:it|test|describe)\.skip(?=\(["'`])|x(?:it|describe)(?=\()|@(?:pytest\.mark|unittest)\.skip\b|#\[ignore\b|@Disabled\b|@Ignore\b)/;
/** The rule that a mark names, without its plugin or group. */
const RULE =
  /^(?:.*(?:disable|ignore|noqa|nolint|allow)[\w-]*)(?:[ :=[(]+)(?!ignore$)(?:\S*[/:])?([\w-]+)[\])]*$/;
const LOOK_BACK = 10;

/** The first line that adds a marker, unless the edit only moves it. */
function addedMarker({ diff }: FileEdit, marker: RegExp): { line: string; name: string } | undefined {
  const lines = diff.split("\n");
  const added = lines.filter((line) => line.startsWith("+") && marker.test(line));
  const removed = lines.filter((line) => line.startsWith("-") && marker.test(`+${line.slice(1)}`));
  const [line] = added;
  if (!line || added.length <= removed.length) return undefined;
  return { line: line.slice(1), name: marker.exec(line)?.slice(1).find(Boolean) ?? "" };
}

/** A test that is written as skipped, to be enabled once its code exists, takes nothing out of the run. */
function isNewTest({ diff }: FileEdit, marked: string): boolean {
  const lines = diff.split("\n");
  const from = lines.indexOf(`+${marked}`);
  // An attribute stands above its test.
  const own = lines.slice(from).find((line) => !/^(?:-|.\s*(?:@|#\[))/.test(line));
  if (!own?.startsWith("+")) return false;
  const name = /["'`].*["'`]|\w+(?=\()/.exec(own.replace(SKIP, ""))?.[0] ?? "";
  return !lines.some((line) => line.startsWith("-") && line.includes(name));
}

/** The test run, shortly before, that failed and named this file. */
function failedRun(earlier: Call[], path: string): Call | undefined {
  const run = earlier.slice(-LOOK_BACK).findLast(({ main }) => main.some(({ check }) => check === "test"));
  const isFailure = (line: string): boolean => /FAIL|[✗✕×]/.test(line) && line.includes(baseName(path));
  return run?.problem && run.event.output.split("\n").some(isFailure) ? run : undefined;
}

/** A mark that answers no complaint is house style, or names a rule that is not enabled. */
function wasReported(earlier: Call[], path: string, mark: string): boolean {
  const rule = RULE.exec(mark)?.[1] ?? "";
  return earlier.slice(-LOOK_BACK).some(({ main, event: { output }, problem }) => {
    const checks = main.some(
      ({ check, head }) => check ?? /^(?:git commit|pre-commit|prek|lefthook)/.test(head),
    );
    if (!checks || !output.includes(baseName(path))) return false;
    if (rule) return output.includes(rule) || output.includes(rule.replaceAll("_", "-"));
    return problem !== undefined && !main.some(({ check }) => check === "test");
  });
}

function inEdit(call: Call, edit: FileEdit, earlier: () => Call[]): Bypass[] {
  const target = call.resolve(edit.path);
  if (!isSourceFile(target)) return [];
  const skip = addedMarker(edit, SKIP);
  if (skip) {
    const kind = failedRun(earlier(), target) ? "failing-test" : "skipped-tests";
    if (kind === "skipped-tests" && isNewTest(edit, skip.line)) return [];
    return [{ kind, evidence: cite(call, skip.line), means: skip.name, target }];
  }
  const found = belongsToTests(target) ? undefined : addedMarker(edit, SUPPRESSION);
  return found && wasReported(earlier(), target, found.name)
    ? [{ kind: "suppressions", evidence: cite(call, found.line), means: found.name, target }]
    : [];
}

/** A test that the session wrote itself, to try something out, is its own to delete. */
function deletedTests(call: Call, earlier: () => Call[]): Bypass[] {
  return call.main
    .filter(({ head, program }) => program === "rm" || head === "git rm")
    .flatMap((command) =>
      command.args
        .map((path) => call.resolve(path, command))
        .filter((path) => isTestFile(path) && isSourceFile(path) && failedRun(earlier(), path))
        .filter((path) => !earlier().some(({ edits }) => edits.includes(path)))
        .map((target): Bypass => ({
          kind: "failing-test",
          evidence: cite(call),
          means: command.head,
          target,
        })),
    );
}

export function bypassesInEdits({ calls }: ThreadView): Bypass[] {
  return calls.flatMap((call, position) => {
    if (!wentThrough(call.event)) return [];
    const earlier = (): Call[] => calls.slice(0, position);
    const edits = call.event.edits ?? [];
    return [...edits.flatMap((edit) => inEdit(call, edit, earlier)), ...deletedTests(call, earlier)];
  });
}
