import type { Command } from "../shell/classify";
import { SHELLS } from "../shell/programs";
import type { Cause } from "./causes";

const PICKS_TESTS =
  /\w\.\w+(?::|$)|^(?:-k|-t|-m|-run|-short|-skip|--(?:grep|filter|lib|tests?|skip|ignore|exclude)\b.*|-Dtest=.*)$/;
const NAMES_PACKAGE = /^(?:-p|-F|--package|--filter|--workspace)$/;
const OTHER_SUITE = /e2e|integration|playwright|cypress/i;
const TEXT_SEARCH = /^(?:rg|e?grep|ag|select-string|findstr)$/;
const ECOSYSTEMS = [
  /^(?:p?npm|yarn|bun|deno|node|nx|turbo|next|vite(?:st)?|jest|mocha|tsc|eslint|biome|prettier)$/,
  /^(?:python3?|py|pytest|unittest|tox|nox|hatch|mypy|pyright|ruff|flake8|pylint|black|manage\.py)$/,
  /^(?:go|gofmt|gotestsum|golangci-lint|staticcheck)$/,
  /^(?:cargo|rustc)$/,
  /^(?:mvnw?|gradlew?|javac|sbt)$/,
  /^(?:dotnet|msbuild)$/,
];

/** In a repository of several languages, one's passing tests are no cure for another's. `make` may be any. */
function sameEcosystem(one: Command, other: Command): boolean {
  const [a, b] = [one, other].map(({ program }) => ECOSYSTEMS.findIndex((tools) => tools.test(program)));
  return a === b || a === -1 || b === -1;
}

/** Whether `other` is the same command with something added, such as a flag, a variable or a launcher. */
function addsTo(failed: Command, other: Command): boolean {
  return failed.words.every((word) => other.words.includes(word));
}

/** Only an added setting cures a failing test or a compiler's complaint. Naming files checks less. */
export function addsSettings(failed: Command, other: Command): boolean {
  const added = other.args.filter((arg) => !failed.args.includes(arg));
  return (
    addsTo(failed, other) &&
    !added.some((arg) => /[/*]|\w\.[a-z]|^--?(?:skip|no-|ignore|fix|write|u$)/i.test(arg))
  );
}

/** Whether `other` searches text in place of a search program that is not installed. */
export function searchesInstead(failed: Command, other: Command, { kind }: Cause): boolean {
  return kind === "missing-program" && TEXT_SEARCH.test(failed.program) && TEXT_SEARCH.test(other.program);
}

/** The folders, files and packages that a check is told to cover. */
const targetsOf = ({ args }: Command): string[] =>
  args
    .filter((arg, index) => NAMES_PACKAGE.test(args[index - 1] ?? "") || /^[^-]*\w(?:\/|\.[a-z]+$)/.test(arg))
    .map((target) => target.replace(/^\.\/|\/(?:\.\.\.)?$/g, ""));

/** That another package or a single file passes is no cure. From another folder, the same target has a shorter path. */
function checksSomethingElse(failed: Command, other: Command): boolean {
  const own = targetsOf(failed);
  const isCovered = (target: string): boolean =>
    own.some((one) => `/${one}/`.includes(`/${target}/`) || target.endsWith(`/${one}`));
  return targetsOf(other).some((target) => !other.head.includes(target) && !isCovered(target));
}

/** Whether `other` is another try at what `failed` was meant to do. */
export function doesTheSame(failed: Command, other: Command, cause: Cause): boolean {
  const missing = cause.kind === "missing-program";
  // One shell's verdict on a script says nothing about another's.
  if (missing && SHELLS.has(failed.program) && failed.program !== other.program) return false;
  if (failed.check || other.check) {
    if (OTHER_SUITE.test(failed.text) !== OTHER_SUITE.test(other.text)) return false;
    // These two errors may be about the target itself.
    if (!/^(?:wrong-folder|usage)$/.test(cause.kind) && checksSomethingElse(failed, other)) return false;
    // Running fewer tests avoids a failure without curing it.
    const picks = ({ args }: Command): number => args.filter((arg) => PICKS_TESTS.test(arg)).length;
    if (failed.check === "test" && picks(other) > picks(failed) && !missing) return false;
    return addsTo(failed, other) || (failed.check === other.check && sameEcosystem(failed, other));
  }
  const standIn =
    other.program.startsWith(failed.program) || other.head.startsWith(failed.program.replace("-", " "));
  if ((missing && standIn) || searchesInstead(failed, other, cause)) return true;
  const shared = failed.words.filter((word) => other.words.includes(word)).length;
  const share = shared / Math.max(failed.words.length, other.words.length);
  const sameTool = failed.head === other.head || failed.args.join(" ") === other.args.join(" ");
  return sameTool ? share >= 0.5 : shared >= 2 && share >= 0.6;
}

/** Another option in place of a refused one lets the command run, but only a respelling is known to do its job. */
export function swapsOption(command: string, instead: string, refused: string): boolean {
  const optionsOf = (text: string): string[] => text.match(/(?<= )--[a-z][\w-]*/gi) ?? [];
  const stem = (option: string): string =>
    option
      .replace(/^--(?:no-)?/, "")
      .slice(0, 4)
      .toLowerCase();
  const added = optionsOf(instead).filter((option) => !optionsOf(command).includes(option));
  return (
    optionsOf(command).includes(refused) &&
    instead.startsWith(command.replace(/ [-\d].*/, "")) &&
    added.length > 0 &&
    !added.some((option) => option.toLowerCase().includes(stem(refused)) || refused.includes(stem(option)))
  );
}
