// What a session did after a reported fault, where no further report followed.
import type { FindingDetail } from "../finding";
import { facts } from "../text/details";
import { withoutRoot } from "../text/paths";
import { type Call, carriedOut, type SessionView } from "./view";

const MAX_COMMAND = 80;
const ADDS_LOGGING =
  /^\+.*(?:\b(?:e?print(?:ln|f)?!?|dbg!|NSLog|os_log|console\.(?:log|debug))\(|log(?:ger|ging)?\.(?:debug|trace|info|print)\w*\()/im;
/** A log that a person points to. */
const LOG_FILE = /[\w./-]*(?:\blogs?\/[\w./-]*\w|\w\.log\b)/;
/** A line of a pasted log starts with a tag, a level or a time. */
const LOG_LINE = /^\s*(?:\S+:\d+ )?(?:\[[^\]\n]{2,40}\]|(?:DEBUG|INFO|TRACE)\b|[\d/-]*[ T]?\d\d:\d\d:\d\d)/gm;
const UNDER_LOAD =
  /(?:^|[\s:/_-])(?:bench(?:marks?)?|load[-_:]?test|stress|soak)(?![a-z])|^(?:k6|locust|wrk) /i;

const addsLogging = ({ changes, event }: Call): boolean =>
  changes && (event.edits ?? []).some(({ diff }) => ADDS_LOGGING.test(diff));

const holdsLog = (text: string): boolean => LOG_FILE.test(text) || (text.match(LOG_LINE)?.length ?? 0) >= 2;

/** `first` and `last` are the places of the session's first and last reports. */
export function whatEndedIt({ main, typed, root }: SessionView, first: number, last: number): FindingDetail {
  const logging = main.calls.find((call) => call.index > first && addsLogging(call))?.index ?? Infinity;
  // The last report may be the one that brings the log.
  const capture = typed.find(({ index, event }) => index > logging && index >= last && holdsLog(event.text));
  const isUsed = capture && main.calls.some(({ index, changes }) => changes && index > capture.index);
  const benchmark = main.calls
    .filter((call) => call.index > last && carriedOut(call) && !call.problem)
    .flatMap((call) => call.main.filter(({ kind }) => /check|other/.test(kind)))
    .map(({ text }) => withoutRoot(text, root))
    .findLast((text) => UNDER_LOAD.test(text) && text.length <= MAX_COMMAND && !/[$~]|(?:^| )\//.test(text));
  return facts({
    byCapture: isUsed || undefined,
    benchmark,
  });
}
