const HOME = /^(?:[a-z]:)?\/(?:Users|home)\/[^/]+|^\/root(?=\/)/i;
/** A worktree is named after its branch, which may have a slash in it. */
const WORKTREE_NAME = String.raw`(?:(?:feat(?:ure)?|(?:bug|hot)?fix|chore|refactor|perf|release|claude|codex)/)?[^/\s]+/`;
/** What follows the checkout's own path in that of a worktree inside or beside it. */
const AFTER_ROOT = new RegExp(String.raw`^(?:/\.\w+/|/\.?|[._-])worktrees/${WORKTREE_NAME}`);

/** Forward slashes and an upper-case drive, also for Git Bash's `/d/` when the checkout is on Windows. */
function normalise(path: string, onWindows: boolean): string {
  const slashed = path.replace(/\\+/g, "/");
  const driven = onWindows ? slashed.replace(/^\/([a-z])(?=\/)/i, "$1:") : slashed;
  return driven.replace(/^[a-z]:/, (drive) => drive.toUpperCase());
}

export function isAbsolute(path: string): boolean {
  return /^(?:[\\/~]|[a-z]:)/i.test(path);
}

/** Relative to the checkout where it lies inside; otherwise absolute, with `~` for the home folder. */
export function projectPath(path: string, root: string | null, cwd?: string): string {
  const onWindows = /^[a-z]:/i.test(root ?? "");
  // Nearly every path is a plain one below the root.
  if (
    root &&
    !onWindows &&
    path.startsWith(`${root}/`) &&
    !path.includes("/.", root.length) &&
    !path.includes("worktrees/", root.length) &&
    !path.endsWith("/")
  )
    return path.slice(root.length + 1);
  const base = normalise(root ?? "", onWindows).replace(/\/$/, "");
  let whole = normalise(path, onWindows);
  if (!isAbsolute(whole) && base) whole = `${normalise(cwd ?? base, onWindows)}/${whole}`;

  const parts: string[] = [];
  for (const part of whole.split("/")) {
    if (part === ".." && parts.length > 1) parts.pop();
    else if (part !== "." && (part !== "" || parts.length === 0)) parts.push(part);
  }
  const resolved = parts.join("/");
  if (base && resolved === base) return ".";
  const rest = base && resolved.startsWith(base) ? `${resolved.slice(base.length)}/` : "";
  if (AFTER_ROOT.test(rest)) return rest.replace(AFTER_ROOT, "").slice(0, -1) || ".";
  if (rest.startsWith("/")) return rest.slice(1, -1);
  return resolved.replace(HOME, "~");
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Takes the checkout's root and the home folder out of a command or message. */
export function withoutRoot(text: string, root: string | null): string {
  const [first = "", ...afterRoots] = root && root.length > 3 ? text.split(root) : [text];
  let result = first + afterRoots.map((part) => root + part.replace(AFTER_ROOT, "/")).join("");
  for (const form of root && root.length > 3 ? [root.replaceAll("\\", "/"), root.replaceAll("/", "\\")] : [])
    result = result.replaceAll(`${form}/`, "").replaceAll(`${form}\\`, "").replaceAll(form, ".");
  return result.replace(/(?<![\w.])(?:[a-z]:)?[\\/](?:Users|home)[\\/][^\\/\s]+/gi, "~");
}

const PROSE = /\.(?:mdx?|mdc|rst|txt|adoc)$|(?:^|\/)(?:docs?\/|README|CHANGELOG|LICENSE)/i;
const CODE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|astro|py|go|rs|java|kts?|scala|swift|mm?|c|cc|[ch]pp|h|cs|fs|rb|php|exs?|dart|zig|hs|lua|clj|sol|tf)$/i;

export function isProse(path: string): boolean {
  return PROSE.test(path);
}

export function isSourceFile(path: string): boolean {
  return CODE.test(path) && !isAbsolute(path) && !isProse(path);
}

const TEST_NAME = /[._-](?:test|spec)\.\w+$|(?:^|\/)test_[^/]+$|[a-z\d]Tests?\.\w+$/;
const TEST_FOLDER = /(?:^|\/)(?:[Tt]ests?|__tests__|spec|e2e)\/|[a-z\d.]Tests?\//;

/** A file that holds tests, by its own name. */
export function isTestFile(path: string): boolean {
  return TEST_NAME.test(path);
}

/** A test, or a helper or fixture in a folder of tests. */
export function belongsToTests(path: string): boolean {
  return isTestFile(path) || TEST_FOLDER.test(path);
}

/** Each file by its name alone, unless another has the same one. */
export function shortNames(paths: string[]): string[] {
  const names = paths.map((path) => baseName(path));
  return paths.map((path) =>
    names.filter((name) => name === baseName(path)).length > 1 ? path : baseName(path),
  );
}

/** A folder of one person's work, which means nothing on another machine. Tools in a home's hidden folders are common. */
export const OWN_PLACE = /(?<![\w.])(?:~\/(?!\.|Library\/|go\/)|\/(?:Users|home)\/[^/\s]+\/)/;
