import type { PromptEvent, SessionEvent, ToolEvent } from "@/lib/transcript/events";
import type { PricedRequest } from "@/lib/transcript/requests";
import type { Thread, Transcript } from "@/lib/transcript/transcript";
import { type Problem, problemOf } from "../failures/problem";
import { conversationRequests } from "../find-cache-breaks";
import { classifyShell, type Command, mainCommands, pathOperands } from "../shell/classify";
import { isComposed } from "../text/corrections";
import { projectPath } from "../text/paths";

export interface Step<Event extends SessionEvent = SessionEvent> {
  event: Event;
  /** Its place in its thread's events, and its number in the session. */
  index: number;
  number: number;
}

export interface Call extends Step<ToolEvent> {
  request?: PricedRequest;
  commands: Command[];
  /** The commands that the line is run for. */
  main: Command[];
  /** Paths relative to the checkout that it looks at, and those that it changes. */
  reads: string[];
  edits: string[];
  /** It changed files, named or not. */
  changes: boolean;
  /** Turns a path as this call would spell it into one relative to the checkout. */
  resolve(path: string): string;
  problem?: Problem;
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

const WRITES_FILES = /\.write(?:_text)?\(|writeFile/;

function shellEdits({ program, args, writes, kind }: Command): string[] {
  if (kind !== "change") return [];
  return /^(?:sed|perl|tee|touch|mkdir|cp|mv)$/.test(program) ? [...args.slice(-1), ...writes] : writes;
}

function viewCall(step: Step<ToolEvent>, request: PricedRequest | undefined, transcript: Transcript): Call {
  const { event } = step;
  const commands = event.action === "shell" ? classifyShell(event.subject) : [];
  const main = mainCommands(commands);
  const folder = commands[0]?.program === "cd" && commands.length > 1 ? commands[0].args[0] : undefined;
  const resolve = (path: string): string => {
    const joined = folder && !/^(?:[\\/~]|[a-z]:)/i.test(path) ? `${folder}/${path}` : path;
    return projectPath(joined, transcript.root, event.cwd ?? transcript.main.cwd);
  };

  const own = event.path ? [event.path] : [];
  const looks = event.action === "read" || event.action === "search" || event.action === "list";
  const edited = event.edits?.map(({ path }) => path) ?? (event.action === "edit" ? own : []);
  const edits = event.status === "ok" ? [...edited, ...commands.flatMap(shellEdits)].map(resolve) : [];
  const scripted = event.action === "shell" && WRITES_FILES.test(event.subject);
  const changes = edits.length > 0 || (event.status === "ok" && (event.action === "edit" || scripted));
  const reads = (looks ? own : main.flatMap(pathOperands)).map(resolve);

  const call: Call = { ...step, request, commands, main, reads, edits, changes, resolve };
  call.problem = problemOf(call, transcript);
  return call;
}

function viewThread(thread: Thread, transcript: Transcript): ThreadView {
  const byKey = new Map(thread.requests.map((request) => [request.key, request]));
  const steps = thread.events.map((event, index) => ({ event, index, number: thread.firstNumber + index }));
  // Some logs do not link a call to its request, but give the request's usage right after it.
  const requests = conversationRequests(thread);
  const requestOf = ({ event, index }: Step): PricedRequest | undefined =>
    byKey.get(event.requestKey ?? "") ?? requests.find(({ position }) => position > index);
  const calls = steps
    .filter((step): step is Step<ToolEvent> => step.event.kind === "tool")
    .map((step) => viewCall(step, requestOf(step), transcript));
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
