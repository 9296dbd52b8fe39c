// What the agent did around a prompt. Words are believed only where this bears them out.
import { isProse } from "../text/paths";
import type { Deed } from "../text/steps/follow-up";
import type { Step } from "./tool-step";
import type { Call, SessionView } from "./view";

/** These subagents only look and think. */
const READS_ONLY = /^(?:explore|plan)/i;

export const READS_CI: Deed = { runs: /^(?:gh (?:pr checks|run )|glab ci )/ };

/** The calls of the subagent that a call started. Many logs lack them. */
function delegatedBy({ event }: Call, { main, subagents }: SessionView): Call[] {
  if (event.action !== "agent" && event.action !== "skill") return [];
  const started = subagents.filter(
    ({ thread: { sourceId, parentCallKey } }) =>
      sourceId === event.childThread || (parentCallKey ?? main.thread.childCalls?.[sourceId]) === event.key,
  );
  return started.flatMap(({ calls }) => calls);
}

/** A subagent may have done anything, if its calls are not in the log. */
const isUnseen = (call: Call, session: SessionView): boolean =>
  call.event.action === "agent" &&
  !READS_ONLY.test(call.event.subject) &&
  delegatedBy(call, session).length === 0;

/** The calls between two places of the main thread, with those of the subagents that they started. */
export function callsBetween(session: SessionView, after: number, before: number): Call[] {
  return session.main.calls
    .filter(({ index }) => index > after && index < before)
    .flatMap((call) => [call, ...delegatedBy(call, session)]);
}

/** The place of the last prompt that a person typed before this place, or -1. */
export const turnStart = ({ typed }: SessionView, place: number): number =>
  typed.findLast(({ index }) => index < place)?.index ?? -1;

export interface Answer {
  calls: Call[];
  /** The log does not show all of it: it ends there, or a subagent's or a skill's work is missing. */
  isPartial: boolean;
}

/** What the agent did for a prompt, up to the next one. */
export function answerTo(session: SessionView, { index }: Step): Answer {
  const end = session.typed.find((step) => step.index > index)?.index ?? Infinity;
  const own = session.main.calls.filter((call) => call.index > index && call.index < end);
  const last = session.main.steps.findLast(({ event }) => /^(?:prompt|reply|tool)$/.test(event.kind));
  const isCutOff = end === Infinity && last?.event.kind !== "reply";
  return {
    calls: callsBetween(session, index, end),
    isPartial:
      isCutOff || own.at(-1)?.event.action === "skill" || own.some((call) => isUnseen(call, session)),
  };
}

const changesCode = ({ changes, edits }: Call): boolean =>
  changes && (edits.length === 0 || !edits.every(isProse));

/** The main thread's last call before a prompt that changed code, or may have had a subagent do so. */
export function workBefore(session: SessionView, { index }: Step): Call | undefined {
  return session.main.calls.findLast(
    (call) =>
      call.index < index &&
      (changesCode(call) || isUnseen(call, session) || delegatedBy(call, session).some(changesCode)),
  );
}

export function shows(calls: Call[], deed: Deed): boolean {
  return calls.some(
    ({ event, edits, reads, commands }) =>
      edits.some((path) => deed.edits?.test(path)) ||
      reads.some((path) => deed.reads?.test(path)) ||
      event.edits?.some(({ diff }) => deed.writes?.test(diff)) ||
      commands.some(({ check, kind, program, text }) => {
        const onlyLooks = /^(?:read|search|filler)$/.test(kind) && !/^(?:git|gh)$/.test(program);
        return (
          (deed.checks && check) ||
          (!onlyLooks && deed.runs?.test(text.slice(Math.max(0, text.indexOf(program)))))
        );
      }) ||
      (deed.delegates && event.action === "agent") ||
      (/^(?:agent|skill|mcp|other)$/.test(event.action) && deed.uses?.test(`${event.name} ${event.subject}`)),
  );
}
