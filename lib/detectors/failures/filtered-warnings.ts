// A warning that every build prints is no failure, but the agent builds a filter for it in session after session.
import type { Observation, Pattern, Wording } from "../detector";
import { cite, citeAround } from "../session/evidence";
import type { Call } from "../session/view";
import { commonest } from "../text/details";
import { masked } from "../text/mask";
import { code, shorten } from "../text/phrases";
import { endsOf, lineMatching } from "./output-ends";

const WARNING = /\bwarn(?:ing)?: (\S.{9,})/i;
const MIN_FILTER = 5;

const checkOf = ({ main }: Call): string | undefined => main.find(({ check }) => check)?.head;

/** The plain words that a check's `grep -v` drops. One that drops every warning is about none of them. */
function droppedBy(call: Call): string[] {
  if (!call.event.subject.includes("grep -") || !checkOf(call)) return [];
  return call.commands
    .filter(({ program, args }) => program === "grep" && args.some((arg) => /^-\w*v/.test(arg)))
    .flatMap(({ args }) => args.filter((arg) => !arg.startsWith("-")))
    .flatMap((pattern) => pattern.split(/\\?\|/))
    .map((word) =>
      word
        .replace(/[\\^$]/g, "")
        .trim()
        .toLowerCase(),
    )
    .filter((word) => word.length >= MIN_FILTER && !/^warning:?$/.test(word));
}

export function filteredWarnings(calls: Call[], root: string | null): Observation[] {
  const filtering = calls.flatMap((call) => {
    const words = droppedBy(call);
    return words.length > 0 ? { call, words } : [];
  });
  if (filtering.length === 0) return [];
  const printed = calls.flatMap((call) => {
    const line = checkOf(call) && lineMatching(endsOf(call.event.output), WARNING);
    const cause = line && WARNING.exec(line)?.[1];
    return line && cause ? { call, line, cause } : [];
  });
  return filtering.flatMap(({ call, words }) => {
    const seen = printed.find(({ line }) => words.some((word) => line.toLowerCase().includes(word)));
    if (!seen) return [];
    return {
      key: `warning:${masked(seen.cause, root)}`,
      evidence: [...citeAround(call, call.event.subject, /grep -\w*v/), ...cite(seen.call, seen.line)],
      candidate: true,
      detail: { kind: "warning", cause: shorten(seen.cause, 160), command: checkOf(call) ?? "" },
    };
  });
}

export function wordFilteredWarning({ details, instructionFile }: Pattern): Wording {
  const [cause = "", command = ""] = ["cause", "command"].map((field) => commonest(details, field));
  const flag = /\[-W([\w-]+)\]/.exec(cause)?.[1];
  const setting = command.startsWith("go ")
    ? "`CGO_CFLAGS`, after its default `-O2 -g`,"
    : "the compiler's flags";
  const cure = flag
    ? `add ${code(`-Wno-${flag}`)} to ${setting} in the project's set-up`
    : "turn it off in the tool's settings";
  return {
    title: `Silence the warning ${code(cause.replace(/ \[-W.*/, ""), 60)}`,
    seen: `the agent filtered the warning ${code(cause, 160)} out of commands such as ${code(command)} with \`grep -v\``,
    impact: "The filter has to be typed with each command, and the pipe can hide that command's exit status.",
    action: `If the code that it warns of is the project's own, mend it. Otherwise ${cure}. If it has to stay, say in ${instructionFile} that it is harmless.`,
    weighs: "heavy",
    detail: { kind: "warning", cause, command },
  };
}
