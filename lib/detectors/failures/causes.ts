import { lineAt } from "./output-ends";
import { SHELL_QUIRKS } from "./shell-quirks";

export type CauseKind =
  /** One of `SHELL_QUIRKS`, whose id is the cause's name. */
  | "shell"
  | "missing-program"
  | "usage"
  | "wrong-folder"
  /** A test run that picks up copies or scratch files. */
  | "stray-tests"
  | "missing-module"
  | "environment"
  | "timeout"
  | "formatting"
  | "commit-message"
  /** A failing test or a compiler's complaint. */
  | "diagnostic"
  | "other";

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

/** Most telling first. The first group of a pattern, if it has one, is the cause's name. */
const RULES: [kind: CauseKind, pattern: RegExp, name?: string][] = [
  ...SHELL_QUIRKS.map(({ pattern, id }): [CauseKind, RegExp, string] => ["shell", pattern, id]),
  ["missing-program", /command not found: (\S+)/],
  ["missing-program", /(?:^|[\s:])([^\s:]+): (?:command not found|未找到命令)/],
  ["missing-program", /^\S*sh: (?:line )?\d+: (\S+): not found|^env: ['‘]?([\w.-]+)['’]?: No such file/],
  [
    "missing-program",
    /^\S*sh:(?: line \d+:|\d+:)? (?:([\w.][\w./-]*): No such file|no such file or directory: ([\w.]\S*))/,
  ],
  ["missing-program", /(Python) was not found; run without|Unable to locate a (Java) Runtime/],
  ["missing-program", /['“]([^'”\s]+)['”] ?(?:is not recognized as|不是内部或外部命令|项识别为)/],
  [
    "missing-program",
    /Failed to spawn: `(\S+)`|\bspawn (\S+) ENOENT|exec: "(\S+)": executable file not found/,
  ],
  [
    "usage",
    /(?:Missing script|Script not found|No rule to make target|does not contain recipe):? ["'`]?([\w:.-]+)/i,
  ],
  ["usage", /(?:unrecognized|unknown|no such|invalid) (?:sub)?command:? ["'`]?([\w:.-]+)/i],
  [
    "usage",
    /(?:Command|Task) ["']([\w:.-]+)["'] not found|'(\S+)' is not a \w+ command|Unknown skill: ([\w:-]+)/,
  ],
  [
    "usage",
    /(?:unrecognized|unknown|illegal|invalid|unexpected|no such) (?:option|flag|arguments?|switch)\b(?: --(?= ))?:? ["'`]?(-*\w[\w-]*)/i,
  ],
  [
    "usage",
    /flag provided but not defined: (\S+)|Unknown JSON field: "(\w+)"|matches parameter name '(\w+)'/,
  ],
  [
    "usage",
    /Task '([\w:-]+)' is ambiguous|(?:ambiguous argument|bad revision|find remote ref|pathspec) '?(?:origin\/)?(main|master)\b/,
  ],
  ["wrong-folder", /(go\.mod) file not found|does not contain (main module)|cannot find (main module)/],
  [
    "wrong-folder",
    /could not find `(Cargo\.toml)`|No `?(pyproject\.toml)`? found|there is no (POM)|Could not locate (Gemfile)/,
  ],
  [
    "wrong-folder",
    /(?:ENOENT|Could not read|No|n't find a)\b.{0,200}\b(package\.json)|fatal: (not a git repository)|\b(MSB1003)\b/,
  ],
  ["wrong-folder", /(no configuration file provided)|(no makefile found)/],
  [
    "stray-tests",
    /(?:FAIL|ERROR|from) ['"]?(?:\S+?\/)??(tmp|\.?worktrees|dist|\.next|\.venv)\/\S+[._](?:test|spec)\.\w+/,
  ],
  [
    "missing-module",
    /No module named '?([\w-]+)|Cannot find (?:module|package) '([@\w][\w@/.-]*)'|cannot load such file -- (\S+)/,
  ],
  [
    "environment",
    /\b(EADDRINUSE|ECONNREFUSED|EACCES|EPERM|EROFS|ENOTFOUND|EAI_AGAIN|ERESOLVE|EBADENGINE|ENOSPC|EMFILE)\b/,
  ],
  [
    "environment",
    /\b(ERR_PNPM_(?!RECURSIVE)\w+|ERR_REQUIRE_ESM|ERR_UNKNOWN_FILE_EXTENSION|NODE_MODULE_VERSION|externally-managed-environment)\b/,
  ],
  [
    "environment",
    /(Cannot connect to the Docker daemon|address already in use|connection refused|heap out of memory|index\.lock)/i,
  ],
  [
    "environment",
    /(Could not resolve host|failure in name resolution|Network is unreachable|dial tcp|error connecting to)/i,
  ],
  [
    "environment",
    /(gh auth login|Bad credentials|Authentication failed|Unable to locate credentials|certificate verify failed)/i,
  ],
  [
    "environment",
    /(codec can't (?:en|de)code|running scripts is disabled|Executable doesn't exist|Author identity unknown)/,
  ],
  [
    "environment",
    /\b([A-Z][A-Z\d]*_[A-Z\d_]+)\b["'`]? (?:environment variable )?(?:is not set|not set|must be set|is required|is missing)/,
  ],
  [
    "environment",
    /(?:[Ee]nvironment variable(?: not found)?|KeyError|[Mm]issing(?: env)?):? ["'`]?([A-Z][A-Z\d]*_[A-Z\d_]+)/,
  ],
  [
    "environment",
    /(Unsupported class file major version|release version \d+ not supported|invalid (?:source|target) release|JAVA_HOME is|SDK location not found|linker `\S+` not found|engine "node" is incompatible|Your Ruby version is|requires go >=)/,
  ],
  ["environment", /Permission denied|Operation not permitted|Read-only file system|Access is denied/i],
  ["timeout", /^(?:Error: )?[Cc]ommand (timed out)/],
  [
    "formatting",
    /Formatter would have printed|Code style issues found|^would reformat|^Diff in \S+\.rs|not properly formatted|had format violations/i,
  ],
  ["commit-message", /^✖ +(?:type|subject|header|scope|body|footer)\b.*\]$|Conventional Commits? format/i],
  [
    "diagnostic",
    /^\W*(?:FAIL(?:ED)?\b|\(fail\)|not ok \d)|^\s*[✗✕×●] |AssertionError|\berror (?:TS|CS)\d+|^error\[E\d+\]/,
  ],
  ["diagnostic", /^\S+\.\w+:\d+(?::\d+)?:? |^\s+\d+:\d+\s+error\s|\b[1-9]\d* (?:failed|failing|fail)\b/],
  ["other", /^(?:[\w.]+\.)?[A-Z]\w*(?:Error|Exception)\b: \S/],
  ["other", /^\W*(?:[\w.-]+:? )?(?:fatal|error|panic|ERR!|GraphQL|错误)\W+\w.{6}/i],
  [
    "other",
    /\b(?:error|failed|cannot|can't|unable to|could not|not found|no such|invalid|denied|refused|unsupported)\b|\bHTTP [45]\d\d\b|失败|无法/i,
  ],
];

/** One quick pass finds the few lines that are worth trying every rule on. */
const SUSPECT =
  /err|fail|not |no |n't|cannot|unable|unknown|unrecog|illegal|invalid|unexpected|unsupported|missing|denied|refused|fatal|panic|exception|timed out|read-only|already in use|format|style issues|diff in|auth|credent|\.lock|out of memory|unreachable|incompatible|version is|requires go|GraphQL|HTTP [45]|dial tcp|disabled|externally|must be|required|_VERSION|\bE[A-Z_]{4,}\b|\.\w+:\d|[✗✕×●✖]|未找到|不是内部|不是此版本|缺少|ambiguous|^sed: |JAVA_HOME|无法|错误|失败/gim;
/** Lines that only say that something failed. */
const EMPTY_TALK =
  /^\W*(?:exit code|process exited|traceback|warn|note:|hint:|usage:|at |code: '|npm (?:error|ERR!) (?:code|A complete log|path|command|Lifecycle)|error: script|error command failed|ELIFECYCLE|make.{0,4}: \*\*\* \[|command failed|error: (?:\(none\)|found \d+ error|could not compile)|FAILURE: Build failed|(?:INFO\] )?BUILD FAIL)/i;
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
    if (EMPTY_TALK.test(plain) || TOLERATED.test(plain)) continue;

    const rank = RULES.findIndex((rule, index) => index >= bestRank || rule[1].test(plain));
    const rule = rank < bestRank && RULES[rank];
    if (!rule) continue;
    const [kind, pattern, name] = rule;
    best = { kind, line, start, name: name ?? pattern.exec(plain)?.slice(1).find(Boolean) };
    bestRank = rank;
  }
  return best;
}
