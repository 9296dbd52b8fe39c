import { type Call, succeeded } from "../session/view";
import { type Command, repeatable } from "../shell/classify";
import { isHarmful } from "../shell/harmful";
import { isAbsolute } from "../text/paths";
import type { Cause } from "./causes";
import { addsSettings, doesTheSame, searchesInstead } from "./same-task";
import { countTaskArguments } from "./task-arguments";

const LOOK_AHEAD = 12;

export interface Recovery {
  call: Call;
  /** The other command that worked, or else the one after which the same command worked. */
  instead?: string;
  after?: string;
  /** The failed command as far as it differs from `instead`, where their other arguments were the task's own. */
  replaces?: string;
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
  if (dropped === 0) return { instead: withSetUp(call, match, repeatable(match)) };
  const cut = ({ typed }: Command): string => typed.slice(0, -dropped).join(" ");
  return { replaces: cut(failed), instead: withSetUp(call, match, cut(match)) };
}

const prepares = ({ kind, head }: Command): boolean =>
  kind === "other" || /^git (?:submodule|lfs|fetch)$/.test(head);

function otherOption(later: Call[], failed: Command, option: string): Recovery | undefined {
  for (const call of later.filter(succeeded)) {
    const options =
      call.commands
        .find(({ program }) => program === failed.program)
        ?.args.filter((arg) => /^--?[a-z]/i.test(arg)) ?? [];
    const added = options.filter((other) => !failed.args.includes(other));
    if (added.length > 0 && !options.includes(option))
      return { call, instead: `${failed.program} ${added.join(" ")}` };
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
    const match = call.main.find(
      (command) =>
        doesTheSame(failed, command, cause) &&
        inSamePlace(call.resolve(".", command)) &&
        (cause.kind !== "diagnostic" || addsSettings(failed, command)),
    );
    if (!match) {
      if (succeeded(call)) preparation = call.main.findLast(prepares)?.text ?? preparation;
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
    // A filter behind a pipe can hide that a command fails as it did before.
    if (!succeeded(call) && !started) stillFailing.add(text);
    else if (isHarmful(text)) return undefined;
    else if (text === before) return { call, after: preparation };
    else if (!stillFailing.has(text) || !call.commands.some(({ piped }) => piped)) {
      const { instead, replaces } = difference(call, failed, match, cause);
      const same = instead === withSetUp(failure, failed, replaces ?? repeatable(failed));
      return same ? undefined : { call, instead, replaces };
    }
  }
  return undefined;
}
