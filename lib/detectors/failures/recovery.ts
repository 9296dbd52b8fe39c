import { type Call, succeeded } from "../session/view";
import type { Command } from "../shell/classify";
import { isHarmful } from "../shell/harmful";
import type { Cause } from "./causes";

const LOOK_AHEAD = 12;

export interface Recovery {
  call: Call;
  /** The other command that worked, or else the one after which the same command worked. */
  instead?: string;
  after?: string;
}

/** The command of a line that the error is about. */
export function failingCommand({ commands, main }: Call, cause?: Cause): Command | undefined {
  const name = cause?.name;
  return (
    commands.find(({ words, program }) => name !== undefined && (program === name || words.includes(name))) ??
    commands.find(({ program, kind }) => kind !== "filler" && cause?.line.startsWith(`${program}: `)) ??
    main.find(({ kind }) => kind === "check") ??
    main.findLast(({ kind }) => kind === "other") ??
    main.at(-1)
  );
}

/** With the set-up that the line does first, such as `cd web` or `source .venv/bin/activate`. */
function withSetUp(call: Call, command: Command): string {
  const setUp = call.commands.slice(0, call.commands.indexOf(command)).flatMap(({ program, text }) => {
    if (program !== "cd") return /^(?:source|\.|export|nvm)$/.test(program) ? [text] : [];
    const folder = call.resolve(".");
    return folder === "." ? [] : [`cd ${folder}`];
  });
  const folder = call.resolve(".");
  const movedAlready =
    folder !== "." && !setUp.some((text) => text.startsWith("cd ")) && !/^[~/]|:/.test(folder);
  return [...(movedAlready ? [`cd ${folder}`] : []), ...setUp, command.text].join(" && ");
}

function doesTheSame(failed: Command, other: Command, cause: Cause): boolean {
  if (failed.check || other.check) return failed.check === other.check;
  const standIn = cause.kind === "missing-program" && other.program.startsWith(failed.program);
  if (standIn || (failed.program === "rg" && other.program === "grep")) return true;
  const shared = failed.words.filter((word) => other.words.includes(word)).length;
  const sameTool = failed.head === other.head || failed.args.join(" ") === other.args.join(" ");
  return (
    shared >= (sameTool ? 1 : 2) &&
    shared / Math.max(failed.words.length, other.words.length) >= (sameTool ? 0.5 : 0.6)
  );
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
  const before = withSetUp(failure, failed);
  let preparation: string | undefined;

  for (const call of calls.slice(position + 1, position + 1 + LOOK_AHEAD)) {
    if (call.event.action === "edit" && call.changes) return undefined;
    // A check that ran and found faults has still been started the right way.
    const started =
      call.problem?.kind === "cause" &&
      call.problem.cause.kind === "diagnostic" &&
      cause.kind !== "diagnostic";
    if (!succeeded(call) && !started) continue;
    if (call.main.some(({ text }) => isHarmful(text) && !isHarmful(failed.text))) return undefined;

    const match = call.main.find((command) => doesTheSame(failed, command, cause));
    if (!match) {
      preparation = call.main.findLast(({ kind }) => kind === "other")?.text ?? preparation;
      continue;
    }
    const text = withSetUp(call, match);
    if (isHarmful(text)) return undefined;
    return text === before ? { call, after: preparation } : { call, instead: text };
  }
  return undefined;
}
