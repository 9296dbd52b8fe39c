import { type Call, carriedOut, succeeded } from "../session/view";
import { type Command, repeatable } from "../shell/classify";
import { isHarmful } from "../shell/harmful";
import { isAbsolute } from "../text/paths";
import type { Cause } from "./causes";
import { notFoundIn } from "./not-found";
import { addsSettings, doesTheSame, searchesInstead } from "./same-task";
import { countTaskArguments } from "./task-arguments";

const LOOK_AHEAD = 12;
const FORMATS = /\b(?:fmt|format|gofumpt|black)\b(?!.*check)|\bfix\b|--write| -w\b/;
const NEEDS_SIGN_IN = /auth|credential|token|logged in|\b40[13]\b/i;
const SIGNS_IN = /auth (?:login|refresh|switch)|login|\bsso\b|TOKEN|credential/;
const NEEDS_REFS = /revision|\bref\b|branch|object|origin\//i;
/** A number, a test's name or a file belongs to the task at hand. */
const PARTICULAR = /^\d+$|::|\w_\w|\w\.\w+$/;

export interface Recovery {
  call: Call;
  /** The other command that worked, or else the one after which the same command worked. */
  instead?: string;
  after?: string;
  /** The failed command as far as it differs from `instead`, where their other arguments were the task's own. */
  replaces?: string;
  /** The same command worked once the line began with a `cd`: the shell had been left in another folder. */
  afterCd?: boolean;
}

function names({ words, program }: Command, name: string): boolean {
  return program === name || words.includes(name) || words.includes(`-${name}`);
}

/** The command of a line that the error is about. */
export function failingCommand({ commands, main }: Call, cause?: Cause): Command | undefined {
  const { name, line = "" } = cause ?? {};
  return (
    (name ? commands.find((command) => names(command, name)) : undefined) ??
    commands.find(({ program, kind }) => kind !== "filler" && line.startsWith(`${program}: `)) ??
    main.find(({ args }) => cause?.kind === "usage" && args.some((arg) => line.includes(`'${arg}'`))) ??
    main.find(({ kind }) => kind === "check") ??
    main.find(({ args }) => args.some((arg) => line.includes(`'${arg}'`))) ??
    main.findLast(({ kind }) => kind === "other") ??
    main.at(-1)
  );
}

/** The option that a small tool such as `cat` or `grep` refused. Its other arguments do not matter then. */
export function refusedOption({ kind, args }: Command, cause: Cause): string | undefined {
  if (cause.kind !== "usage" || (kind !== "read" && kind !== "search")) return undefined;
  const option = cause.name?.startsWith("-") ? cause.name : `-${cause.name}`;
  return args.some((arg) => arg.startsWith("-") && arg.includes(option.slice(1))) ? option : undefined;
}

/** With its folder, and the set-up that the line does first, such as `source .venv/bin/activate`. */
function withSetUp(call: Call, command: Command, text = command.text): string {
  const folder = call.resolve(".", command);
  const setUp = call.commands
    .slice(0, call.commands.indexOf(command))
    .filter(({ program }) => /^(?:source|\.|export|nvm)$/.test(program));
  const move = folder === "." || isAbsolute(folder) ? [] : [`cd ${folder}`];
  return [...move, ...setUp.map((step) => step.text), text].join(" && ");
}

/** Leaves out the arguments that both commands end with, where they have no part in the cure. */
function difference(call: Call, failed: Command, match: Command, cause: Cause): Omit<Recovery, "call"> {
  if (searchesInstead(failed, match, cause)) return { replaces: failed.typed[0], instead: match.typed[0] };
  const dropped = countTaskArguments(failed, match, cause);
  const particular = failed.typed.filter(
    (word) => PARTICULAR.test(word) && match.typed.includes(word) && !failed.brief.includes(word),
  );
  if (dropped === 0 && failed.head === match.head && particular.length > 0) {
    const general = ({ typed }: Command): string =>
      typed.filter((word) => !particular.includes(word)).join(" ");
    return { replaces: general(failed), instead: withSetUp(call, match, general(match)) };
  }
  if (dropped === 0) return { instead: withSetUp(call, match, repeatable(match)) };
  const cut = ({ typed }: Command): string => typed.slice(0, -dropped).join(" ");
  return { replaces: cut(failed), instead: withSetUp(call, match, cut(match)) };
}

/** Whether a command that ran between a failure and its success can have been the cure. */
function prepares({ kind, head, text, check }: Command, cause: Cause): boolean {
  const { line } = cause;
  if (cause.kind === "stale-build") return check === "build";
  if (NEEDS_SIGN_IN.test(line)) return SIGNS_IN.test(text);
  if (head === "git fetch") return NEEDS_REFS.test(line);
  return kind === "other" || /^git (?:submodule|lfs)$/.test(head);
}

/** A formatter or its check, without the files of the task at hand. */
export function withoutFiles({ text, brief }: Command): string {
  return text.replace(/ \S*\w\.\w+(?= |$)/g, (file) => (brief.includes(file.trim()) ? file : ""));
}

function formatterIn(later: Call[]): Recovery | undefined {
  for (const call of later.filter(({ event }) => event.status !== "denied")) {
    const formatter = call.main.find(
      ({ text, kind, program }) =>
        FORMATS.test(text) && !/^(?:read|search)$/.test(kind) && !/^g(?:it|h)$/.test(program),
    );
    if (!formatter) continue;
    return { call, instead: withSetUp(call, formatter, withoutFiles(formatter)) };
  }
  return undefined;
}

const changesFolder = ({ commands }: Call): boolean => commands[0]?.program === "cd";

function otherOption(later: Call[], failed: Command, option: string): Recovery | undefined {
  for (const call of later.filter(succeeded)) {
    const options =
      call.commands.find(({ head }) => head === failed.head)?.args.filter((arg) => /^--?[a-z]/i.test(arg)) ??
      [];
    const added = options.filter((other) => !failed.args.includes(other));
    if (added.length > 0 && !options.includes(option))
      return { call, instead: `${failed.head} ${added.join(" ")}` };
  }
  return undefined;
}

/** How the agent got past a failure without editing anything. A harmful way round is never returned. */
export function findRecovery(
  calls: Call[],
  position: number,
  failed: Command,
  cause: Cause,
): Recovery | undefined {
  const failure = calls[position];
  if (!failure) return undefined;
  const later = calls.slice(position + 1, position + 1 + LOOK_AHEAD);
  if (cause.kind === "formatting") return formatterIn(later);
  const option = refusedOption(failed, cause);
  if (option) return otherOption(later, failed, option);

  const before = withSetUp(failure, failed);
  const folder = failure.resolve(".", failed);
  // Checks that pass in a sibling package say nothing about this one.
  const inSamePlace = (other: string): boolean =>
    other === folder ||
    (cause.kind !== "diagnostic" && (folder === "." || other === "." || cause.kind === "wrong-folder"));
  const stillFailing = new Set<string>();
  let preparation: string | undefined;
  for (const call of later) {
    if (call.changes && (call.event.action === "edit" || cause.kind === "diagnostic")) return undefined;
    if (call.main.some(({ text }) => isHarmful(text) && !isHarmful(failed.text))) return undefined;
    // A line with a fallback succeeds whether or not this command did.
    if (call.event.subject.includes("||") && !failure.event.subject.includes("||")) continue;
    const match = call.main.find(
      (command) =>
        doesTheSame(failed, command, cause) &&
        inSamePlace(call.resolve(".", command)) &&
        (cause.kind !== "diagnostic" || addsSettings(failed, command)),
    );
    if (!match) {
      if (succeeded(call))
        preparation = call.main.findLast((command) => prepares(command, cause))?.text ?? preparation;
      continue;
    }

    const text = withSetUp(call, match);
    const outcome = call.problem?.kind === "cause" ? call.problem.cause.kind : undefined;
    // A check that runs and finds faults in the code has still been started the right way.
    const started =
      match.check &&
      !/other|diagnostic/.test(cause.kind) &&
      outcome !== cause.kind &&
      /diagnostic|formatting|stray/.test(outcome ?? "");
    // Where the log has no exit status, a program that printed something else was at least found.
    const wasFound = cause.kind === "missing-program" && carriedOut(call) && call.event.output !== "";
    // A stand-in that misses a program of its own shows that the environment is at fault.
    const missesAnother = cause.kind === "missing-program" && notFoundIn(call.event) !== undefined;
    const worked = (succeeded(call) || wasFound) && !missesAnother;
    // A filter behind a pipe can hide that a command fails as it did before.
    if (!worked && !started) stillFailing.add(text);
    else if (isHarmful(text)) return undefined;
    else if (text === before && changesFolder(call) && !changesFolder(failure))
      return { call, afterCd: true };
    else if (text === before) return { call, after: preparation };
    else if (!stillFailing.has(text) || !call.commands.some(({ piped }) => piped)) {
      const { instead, replaces } = difference(call, failed, match, cause);
      const same = instead === withSetUp(failure, failed, replaces ?? repeatable(failed));
      const isLuck = NEEDS_SIGN_IN.test(cause.line) && cause.kind !== "usage" && !addsSettings(failed, match);
      return same || isLuck ? undefined : { call, instead, replaces };
    }
  }
  return undefined;
}
