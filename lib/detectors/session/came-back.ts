// Fixes that a person then found not to hold.
import { addRule, type Observation, type Pattern, type Wording } from "../detector";
import type { FindingDetail } from "../finding";
import { commonValues, facts, tally } from "../text/details";
import { AGAIN, faultReportIn, OF_LOAD } from "../text/fault-reports";
import { belongsToTests, isAbsolute, isSourceFile, shortNames } from "../text/paths";
import { code, listed, shorten, withWordsLike } from "../text/phrases";
import { answerTo, callsBetween, READS_CI, shows, workBefore } from "./deeds";
import { citeAround, wastedTurn } from "./evidence";
import type { Call, SessionView } from "./view";
import { whatEndedIt } from "./what-ended-it";

export const CAME_BACK = "not-fixed";
const MAX_FILES = 3;
const MAX_REPORT = 500;

/** The source files among these paths, those named most often first. */
function mainFiles(paths: string[]): string[] {
  const files = paths.filter((path) => isSourceFile(path) && !belongsToTests(path));
  return commonValues([{ files }], "files", files.length);
}

const editsOf = (calls: Call[]): string[] => calls.flatMap(({ edits }) => edits);

export function cameBack(session: SessionView): Observation[] {
  const reports = session.typed.flatMap((step) => {
    const report = faultReportIn(step.event.text);
    if (!report) return [];
    const { calls, isPartial } = answerTo(session, step);
    const earlier = callsBetween(session, -1, step.index);
    const mended = mainFiles(editsOf(calls));
    const read = mainFiles(calls.flatMap(({ reads }) => reads));
    // A session may open with what an earlier one left broken. Then only the answer tells that it is about code.
    const isOpening = earlier.length === 0;
    const isOfCode = isOpening
      ? mended.length + read.length > 0
      : (mended.length > 0 || isPartial) && workBefore(session, step);
    if (!isOfCode || shows(calls, READS_CI)) return [];
    const before = editsOf(earlier);
    const files = isOpening ? mended : mended.filter((path) => before.includes(path));
    // What the agent only read may have been a wrong lead, so only the file that it read most is taken.
    const places = files.length > 0 ? files : read.slice(0, 1);
    return { step, report, files: places.filter((path) => !isAbsolute(path)).slice(0, MAX_FILES) };
  });
  const [first] = reports;
  if (!first) return [];
  const ended = whatEndedIt(session, first.step.index, (reports.at(-1) ?? first).step.index);
  const ofLoad = reports.some(({ step }) => OF_LOAD.test(step.event.text.slice(0, MAX_REPORT))) || undefined;
  return reports.map(({ step, report, files }) => ({
    key: CAME_BACK,
    evidence: citeAround(step, report, AGAIN),
    charges: wastedTurn(step),
    candidate: true,
    detail: facts({ check: CAME_BACK, report: shorten(report, 160), files, ofLoad, ...ended }),
  }));
}

interface Area {
  folder: string;
  sessions: number;
  files: string[];
}

const foldersOf = ({ files }: FindingDetail): string[] => [
  ...new Set([files ?? []].flat().map((path) => String(path).replace(/[^/]*$/, ""))),
];

/** The folder that most of the reports led to, and the files of it that recur. */
function areaOf(details: FindingDetail[]): Area | undefined {
  const [folder = "", sessions = 0] =
    tally(
      details.map((detail) => ({ folders: foldersOf(detail) })),
      "folders",
    )[0] ?? [];
  const mending = details.filter((detail) => foldersOf(detail).length > 0).length;
  if (sessions < 2 || sessions * 2 < mending) return undefined;
  const files = tally(details, "files").flatMap(([path, count]) =>
    count > 1 && path.startsWith(folder) ? path : [],
  );
  return { folder, sessions, files: files.slice(0, MAX_FILES) };
}

const inSessions = (count: number): string => `In ${count === 1 ? "one" : count} of them`;

/** What ended the reports in some session, or else the test that the project lacks. */
function remedyOf(pattern: Pattern, area?: Area): Pick<Wording, "action" | "rule" | "impact"> {
  const { details, instructionFile } = pattern;
  const place = area ? ` in ${code(area.folder)}` : "";
  const [benchmark, runs = 0] = tally(details, "benchmark")[0] ?? [];
  if (benchmark)
    return {
      impact: `${inSessions(runs)}, the reports ended once the agent ran ${code(benchmark)}.`,
      ...addRule(
        pattern,
        `Run ${code(benchmark)} before and after a fix${place} for speed or load, and report both results.`,
      ),
    };
  const captures = details.filter(({ byCapture }) => byCapture).length;
  if (captures > 0)
    return {
      impact: `${inSessions(captures)}, the reports ended once the agent had added logging and the person had sent the log.`,
      ...addRule(
        pattern,
        `When a second fix${place} has not worked, or the code does not show the cause, add logging around the fault. Reproduce it, or ask the person to, and read the output before your next edit.`,
      ),
    };
  const loaded = details.filter(({ ofLoad }) => ofLoad).length;
  const isOfLoad = loaded * 2 > details.length;
  const test = isOfLoad
    ? `a benchmark or load test that runs ${area ? code(area.folder) : "this code"} with data of the real size`
    : `a test or harness that drives ${area ? code(area.folder) : "this code"} as these reports do`;
  return {
    impact: isOfLoad ? `${inSessions(loaded)}, the report is about speed or load.` : "",
    action: `Add ${test}, starting with the quoted faults. Name its command in ${instructionFile}, so that the agent sees a fault before its fix and sees it gone afterwards.`,
  };
}

export function wordCameBack(pattern: Pattern): Wording {
  const { details, occurrences } = pattern;
  const area = areaOf(details);
  const files = listed(shortNames(area?.files ?? []).map((file) => code(file)));
  const where =
    area &&
    `In ${area.sessions} of these sessions it led the agent to ${code(area.folder)}${files && `, above all to ${files}`}.`;
  const remedy = remedyOf(pattern, area);
  return {
    title:
      area?.sessions === details.length
        ? `Fixes in ${code(area.folder)} keep coming back broken`
        : `Fixes keep coming back broken${area ? `, most often in ${code(area.folder)}` : ""}`,
    seen: `a person reported a fault that a change had not cured, or had brought${withWordsLike(commonValues(details, "report", 10))}`,
    ...remedy,
    impact: ["Each report cost a person a turn.", where, remedy.impact].filter(Boolean).join(" "),
    // Any project has a fix or two that did not hold.
    certainty: occurrences > 2 ? 0.75 : 0.45,
    weighs: "heavy",
    detail: facts({ check: CAME_BACK, folder: area?.folder }),
  };
}
