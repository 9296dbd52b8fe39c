import type { Observation } from "../detector";
import { cite, wastedCalls } from "../session/evidence";
import type { Call, SessionView } from "../session/view";
import { facts } from "../text/details";
import { masked, readable } from "../text/mask";
import { isAbsolute } from "../text/paths";
import { shorten } from "../text/phrases";
import type { Cause } from "./causes";
import { lineMatching } from "./output-ends";

const LOOK_AHEAD = 6;
const EDIT_MISSED = /String to replace not found|oldString not found|Could not find the exact text/;
const TOO_LARGE = /File content \([^)]+\) exceeds maximum allowed/;
export const IGNORED = /The following paths are ignored by one of your \.gitignore files:\r?\n(\S+)/;
/** Such a file has another name each time, so its folder stands for it. */
const isDated = (path: string): boolean => /\d{4}[^/]*$/.test(path);
/** Made for one look, so nobody would split it. */
const DUMP = /\.(?:log|txt|jsonl|csv|out|lock)$|-lock\./;

/** What an error in JSON says, and the field that it is about. */
function errorIn(text: string): { message?: string; field?: string } {
  const opening = text.slice(0, 2000);
  return {
    message: /"(?:message|error|detail)": ?"((?:[^"\\]|\\.){8,})"/.exec(opening)?.[1],
    field: /"path": ?\[\s*"(\w+)"/.exec(opening)?.[1],
  };
}

export function messageIn(text: string): string | undefined {
  const { message, field } = errorIn(text);
  return message && field ? `${field}: ${message}` : message;
}

/** Whether a call shows all these lines in the file, in whatever indentation. */
function showsLines({ event }: Call, lines: string[]): boolean {
  if (event.status !== "ok") return false;
  const text = event.edits?.map(({ diff }) => diff.replace(/^\+.*/gm, "")).join("\n") ?? event.output;
  return lines.every((line) => text.includes(line));
}

/** A missed edit is the client's guard rail at work, unless the text was there and only its tabs were wrong. */
export function missedTabs(calls: Call[], position: number): Observation[] {
  const call = calls[position];
  if (!call) return [];
  const { output, status, path } = call.event;
  const at = status === "failed" ? output.slice(0, 100).search(EDIT_MISSED) : -1;
  if (at < 0 || !output.includes("\n\t\t")) return [];
  const sought = output.slice(output.indexOf("\n", at)).replace(/^\s*String:|<\/tool_use_error>[^]*/g, "");
  const lines = sought.split("\n").map((line) => line.trim());
  const later = calls.slice(position + 1, position + 1 + LOOK_AHEAD);
  if (!later.some((other) => showsLines(other, lines))) return [];
  const detail = { kind: "tabs", files: path ? [call.resolve(path)] : [], exposure: "edited" };
  const evidence = cite(call, output.slice(at));
  return [{ key: "tabs", evidence, charges: wastedCalls([call]), candidate: true, detail }];
}

/** One of the project's own files has outgrown what the client will read at once. */
export function tooLargeToRead(call: Call): Observation[] {
  const { output, status } = call.event;
  const [path] = call.reads;
  const line = status === "failed" ? lineMatching(output.slice(0, 400), TOO_LARGE) : undefined;
  if (!line || !path || isAbsolute(path) || DUMP.test(path)) return [];
  return [
    {
      key: `too-large:${path}`,
      evidence: cite(call, line.split(/(?<=\.) /)[0]),
      charges: wastedCalls([call]),
      candidate: true,
      detail: { kind: "too-large", files: [path], exposure: "read" },
    },
  ];
}

/** `git add` names the ignored path on the next line. */
export function stagedIgnored(call: Call, later: Call[]): Observation[] {
  const [quote, path] = IGNORED.exec(call.event.output.slice(0, 1000)) ?? [];
  // Forcing it in is a bypassed safeguard.
  const isForced = later.some(({ main }) =>
    main.some(({ head, args }) => head === "git add" && args.some((arg) => /^(?:-f|--force)$/.test(arg))),
  );
  if (!path || isForced) return [];
  const name = isDated(path) ? path.replace(/(?<=\/)[^/]+$/, "") : path;
  return [
    {
      key: `ignored:${name}`,
      evidence: cite(call, quote),
      charges: wastedCalls([call]),
      candidate: true,
      detail: { kind: "ignored", name, exposure: "ran:shell" },
    },
  ];
}

/** Nobody named a skill: the agent took a plain word of the request, such as "commit", for one. */
function isGuessedSkill(session: SessionView, { event }: Call): boolean {
  const { subject: name, at } = event;
  const prompt = session.main.steps.findLast(
    (step) => step.event.kind === "prompt" && (step.event.at ?? 0) <= (at ?? Infinity),
  )?.event;
  const text = prompt?.kind === "prompt" ? prompt.text.toLowerCase() : "";
  const asSkill = [`/${name}`, `\`${name}\``, `${name} skill`];
  const instructions = (session.main.thread.openingContext ?? []).map((part) => part.text ?? "");
  return (
    text.includes(name.toLowerCase()) &&
    !text.includes("skill") &&
    ![text, ...instructions].some((one) => asSkill.some((form) => one.includes(form)))
  );
}

/** Other failed reads and edits are the client's own guard rails, so only outside tools count. */
export function toolFailure(session: SessionView, call: Call, cause: Cause): Observation[] {
  const { root } = session;
  const { action, name, subject, output } = call.event;
  if (!/^(?:mcp|skill|web|other)$/.test(action)) return [];
  const host = /^https?:\/\/([^/]+)/.exec(subject)?.[1];
  const tool = action === "web" && host ? `${name} ${host}` : action === "skill" ? subject : name;
  const { message, field } = errorIn(output);
  const guessed = action === "skill" && isGuessedSkill(session, call);
  return [
    {
      // What follows a colon in such a result lists the things concerned.
      key: `tool:${tool}:${masked(action === "other" ? cause.line.replace(/: .*/, "") : cause.line, root)}`,
      evidence: cite(call, message ?? cause.line),
      charges: wastedCalls([call]),
      candidate: action !== "skill" || guessed,
      detail: facts({
        kind: action === "skill" ? "skill" : "tool",
        name: field,
        cause: shorten(readable(messageIn(output) ?? cause.line, root), 160),
        command: tool,
        commands: [tool],
        guessed: guessed || undefined,
        exposure: "called",
      }),
    },
  ];
}
