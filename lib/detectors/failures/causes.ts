import { type CauseKind, RULES, SUSPECT } from "./cause-rules";
import { lineAt } from "./output-ends";

/** The command was given wrongly, so no edit to the code would help. */
export const MISUSE: ReadonlySet<CauseKind> = new Set(["shell", "missing-program", "usage", "wrong-folder"]);

export interface Cause {
  kind: CauseKind;
  /** The line that states it, and where that starts in the output. */
  line: string;
  start: number;
  /** The program, module, option or error code that the line names. */
  name?: string;
}

/** Lines that only say that something failed. */
const EMPTY_TALK =
  /^\W*(?:exit code|process exited|traceback|warn|(?:npm )?notice|note:|hint:|usage:|at |code: '|npm (?:error|ERR!) (?:code|A complete log|path|command|Lifecycle)|error: script|error command failed|ELIFECYCLE|make.{0,4}: \*\*\* \[|command failed|error: (?:\(none\)|found \d+ error|could not compile)|FAILURE: Build failed|(?:INFO\] )?BUILD FAIL)/i;
/** A line of a CI job's log, which the agent only reads, or noise from the start of the client's shell. */
export const NOT_OF_THE_COMMAND = /\dT[\d:]{8}\.\d{7}Z |\/shell-snapshots\/\S+ line \d+: alias/;
/** A passing test's name, or a line of source in an error's excerpt, also behind a task runner's prefix. */
const ONLY_QUOTES =
  /^(?:\S+(?: \S+)?: )?\s*(?:\(pass\)|[✓✔√] |--- PASS|>? ?\d+ \| )|\.\.\. ok$| PASSED(?: +\[ *\d+%\])?$/;
/** The tool met an error and carried on. */
const TOLERATED = /\b(?:using (?:already|cached|the cached)|falling back|retrying|will retry)\b/i;

/** The line that best states why a command failed, wherever it is in the output. */
export function findCause(output: string): Cause | undefined {
  let best: Cause | undefined;
  let bestRank = RULES.length;
  const tried = new Set<string>();
  SUSPECT.lastIndex = 0;
  for (let hit = SUSPECT.exec(output); hit && bestRank > 0; hit = SUSPECT.exec(output)) {
    const { line, start, end } = lineAt(output, hit.index);
    SUSPECT.lastIndex = end;
    const plain = line.replace(/\u001b\[[\d;]*m|^(?:Output: |<tool_use_error>)/g, "");
    // Build tools and test runners print one complaint thousands of times.
    if (tried.has(plain)) continue;
    tried.add(plain);
    if ([EMPTY_TALK, ONLY_QUOTES, TOLERATED, NOT_OF_THE_COMMAND].some((noise) => noise.test(plain))) continue;

    const rank = RULES.findIndex((rule, index) => index >= bestRank || rule[1].test(plain));
    const rule = rank < bestRank && RULES[rank];
    if (!rule) continue;
    const [kind, pattern, name] = rule;
    best = { kind, line, start, name: name ?? pattern.exec(plain)?.slice(1).find(Boolean) };
    bestRank = rank;
  }
  return best;
}
