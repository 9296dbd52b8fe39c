import { expect } from "vitest";
import { detectorById, examine } from "@/lib/detectors";
import { eventText } from "@/lib/logs/transcript/events";
import { type Scripted, session, type SessionOptions } from "../support/scripted-session";

/** One detector's findings, with every quote checked against its event. */
export function detect(id: string, steps: Scripted[], options?: SessionOptions) {
  const transcript = session(steps, options);
  const events = [transcript.main, ...transcript.subagents].flatMap((thread) => thread.events);
  const findings = examine(transcript).findings.filter(({ detector }) => detector === id);
  for (const { event, eventKey, quote } of findings.flatMap(({ evidence }) => evidence)) {
    expect(events[event - 1]!.key).toBe(eventKey);
    expect(eventText(events[event - 1]!)).toContain(quote);
  }
  return findings;
}

/** The advice that one detector gives for the single finding of a session. */
export function advise(id: string, steps: Scripted[], options?: SessionOptions) {
  const findings = detect(id, steps, options);
  expect(findings).toHaveLength(1);
  const { detail, occurrences } = findings[0]!;
  const source = options?.source ?? "claude-code";
  return detectorById(id)!.advise({
    details: [detail],
    occurrences,
    source,
    instructionFile: "CLAUDE.md",
    usualCheck: "npm test",
  })!;
}

/** The same for several sessions, each with a single finding. */
export function adviseOn(id: string, sessions: Scripted[][], options?: SessionOptions) {
  const details = sessions.map((steps) => {
    const findings = detect(id, steps, options);
    expect(findings).toHaveLength(1);
    return findings[0]!.detail;
  });
  return detectorById(id)!.advise({
    details,
    occurrences: details.length,
    source: options?.source ?? "claude-code",
    instructionFile: "CLAUDE.md",
    usualCheck: "npm test",
  })!;
}
