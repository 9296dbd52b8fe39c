import type { PromptEvent, ToolEvent } from "@/lib/logs/transcript/events";
import { wentThrough } from "@/lib/logs/transcript/results";
import type { Thread, Transcript } from "@/lib/logs/transcript/transcript";
import type { PricedRequest } from "@/lib/platform/pricing/requests";
import { groupBy } from "@/lib/platform/utils/collections";
import { failedInScript } from "../failures/in-scripts";
import { type Problem, problemOf } from "../failures/problem";
import { conversationRequests } from "../find-cache-breaks";
import { classifyShell, type Command, mainCommands, pathOperands } from "../shell/classify";
import { isComposed } from "../text/corrections";
import { isAbsolute, projectPath } from "../text/paths";
import type { Step, ToolStep } from "./tool-step";

export interface Call extends ToolStep {
  problem?: Problem;
  /** Its part of its request, which may have made several calls. */
  requestShare: number;
  /** The command that failed in this script, or in this wait for one, as a call of its own. */
  inScript?: Call;
}

export interface ThreadView {
  thread: Thread;
  steps: Step[];
  calls: Call[];
  requests: PricedRequest[];
}

/** A transcript with the work done that several detectors share. */
export interface SessionView extends Pick<Transcript, "source" | "root"> {
  main: ThreadView;
  subagents: ThreadView[];
  threads: ThreadView[];
  calls: Call[];
  /** What a person really typed in the main thread. */
  typed: Step<PromptEvent>[];
}

const SCRATCH = /^(?:\/private)?\/(?:tmp|var)\/|^~\/(?:\.claude|AppData)\//;
const WRITES_FILES = /\.write(?:_text)?\(|writeFile/;

function shellEdits({ program, args, writes, kind }: Command): string[] {
  if (kind !== "change") return [];
  return /^(?:sed|perl|tee|touch|cp|mv)$/.test(program) ? [...args.slice(-1), ...writes] : writes;
}

/** Follows the `cd` commands that come before `command` on its line. */
function fromLineStart(path: string, commands: Command[], command: Command | undefined): string {
  let joined = path;
  for (let index = command ? commands.indexOf(command) - 1 : -1; index >= 0 && !isAbsolute(joined); index--) {
    const { program = "", args = [] } = commands[index] ?? {};
    if (/^(?:cd|pushd|set-location)$/.test(program) && args.length > 0) joined = `${args.at(-1)}/${joined}`;
  }
  return joined;
}

function viewCall(
  { event, index, number }: Step<ToolEvent>,
  request: PricedRequest | undefined,
  transcript: Transcript,
): Call {
  const commands = event.action === "shell" ? classifyShell(event.subject) : [];
  const main = mainCommands(commands);
  const resolve = (path: string, command?: Command): string =>
    projectPath(fromLineStart(path, commands, command), transcript.root, event.cwd ?? transcript.main.cwd);

  const reads: string[] = [];
  const edits: string[] = [];
  const done = wentThrough(event);
  if (event.path && /^(?:read|search|list)$/.test(event.action)) reads.push(resolve(event.path));
  if (done && event.edits) for (const { path } of event.edits) edits.push(resolve(path));
  else if (done && event.path && event.action === "edit") edits.push(resolve(event.path));
  for (const command of main) for (const path of pathOperands(command)) reads.push(resolve(path, command));
  if (done)
    for (const command of commands)
      for (const path of shellEdits(command)) edits.push(resolve(path, command));
  const scripted = event.action === "shell" && WRITES_FILES.test(event.subject);
  const changes =
    edits.some((path) => !SCRATCH.test(path)) ||
    (done && edits.length === 0 && (event.action === "edit" || scripted));

  return {
    event,
    index,
    number,
    request,
    commands,
    main,
    reads,
    edits,
    changes,
    resolve,
    problem: undefined,
    inScript: undefined,
    requestShare: 1,
  };
}

function viewThread(thread: Thread, transcript: Transcript): ThreadView {
  const steps = thread.events.map((event, index) => ({ event, index, number: thread.firstNumber + index }));
  const toolSteps = steps.filter((step): step is Step<ToolEvent> => step.event.kind === "tool");
  // A stretch of a long session names few of its requests.
  const named = new Set(toolSteps.map(({ event }) => event.requestKey));
  const byKey = new Map(thread.requests.filter(({ key }) => named.has(key)).map((one) => [one.key, one]));
  // Some logs do not link a call to its request, but give the request's usage right after it.
  const requests = conversationRequests(thread);
  let next = 0;
  const requestOf = ({ event, index }: Step): PricedRequest | undefined => {
    while ((requests[next]?.position ?? Infinity) <= index) next++;
    return byKey.get(event.requestKey ?? "") ?? requests[next];
  };
  const calls = toolSteps.map((step) => viewCall(step, requestOf(step), transcript));
  // Codex has a sandbox by default; other clients show theirs by asking to leave it.
  const sandboxed = transcript.source === "codex" || calls.some(({ event }) => event.escalated);
  for (const call of calls) call.problem = problemOf(call, sandboxed);
  for (const [position, call] of calls.entries()) call.inScript = failedInScript(calls, position);
  for (const same of groupBy(calls, ({ request }) => request?.key).values())
    for (const call of same) call.requestShare = 1 / same.length;
  return { thread, steps, calls, requests };
}

export function viewSession(transcript: Transcript): SessionView {
  const main = viewThread(transcript.main, transcript);
  const subagents = transcript.subagents.map((thread) => viewThread(thread, transcript));
  const threads = [main, ...subagents];
  const typed = main.steps.filter(
    (step): step is Step<PromptEvent> =>
      step.event.kind === "prompt" && step.event.origin === "typed" && !isComposed(step.event.text),
  );
  const { source, root } = transcript;
  return { source, root, main, subagents, threads, calls: threads.flatMap(({ calls }) => calls), typed };
}

export function succeeded({ event, problem }: Call): boolean {
  return event.status === "ok" && !problem;
}

/** For detectors that ask what the agent did, and not whether it worked. */
export function carriedOut({ event, problem }: Call): boolean {
  return wentThrough(event) && !problem;
}
