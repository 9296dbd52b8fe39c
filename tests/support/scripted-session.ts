import type { SessionEvent, ToolEvent } from "@/lib/logs/transcript/events";
import type { SourceId } from "@/lib/logs/transcript/source-ids";
import type { Thread, ThreadFacts, Transcript } from "@/lib/logs/transcript/transcript";
import type { PricedRequest, Usage } from "@/lib/platform/pricing/requests";

// Sessions written as a list of steps, for testing what is made of normalised events.

export const ROOT = "/home/dev/shop";
export const RATES = {
  input: 5000,
  cacheRead: 500,
  cacheWrite5m: 6250,
  cacheWrite1h: 10_000,
  output: 25_000,
};

type Unkeyed<Event> = Event extends unknown ? Omit<Event, "key" | "at"> : never;

export interface Scripted {
  event: Unkeyed<SessionEvent>;
  /** For the request behind a reply or call. By default it reads the last context from the cache. */
  usage?: Partial<Usage>;
  model?: string;
  minutesLater?: number;
}

export const say = (text: string, origin: "typed" | "headless" | "command" = "typed"): Scripted => ({
  event: { kind: "prompt", origin, text },
});
export const reply = (text = "Done.", request: Omit<Scripted, "event"> = {}): Scripted => ({
  event: { kind: "reply", text },
  ...request,
});
export const interrupt: Scripted = { event: { kind: "interrupt", text: "" } };
export const compact = (trigger: "auto" | "manual" = "auto"): Scripted => ({
  event: { kind: "compaction", trigger, text: "Summary so far." },
});

export function call(fields: Partial<ToolEvent> & Pick<ToolEvent, "action" | "subject">): Scripted {
  const output = fields.output ?? "";
  return {
    event: {
      kind: "tool",
      name: fields.action,
      input: "",
      status: "ok",
      output,
      outputChars: output.length,
      ...fields,
    },
  };
}

export const run = (subject: string, output = "ok", fields: Partial<ToolEvent> = {}) =>
  call({ action: "shell", subject, output, ...fields });
export const fail = (subject: string, output: string, fields: Partial<ToolEvent> = {}) =>
  run(subject, output, { status: "failed", ...fields });
export const read = (file: string, fields: Partial<ToolEvent> = {}) =>
  call({ action: "read", subject: `${ROOT}/${file}`, path: `${ROOT}/${file}`, output: "text", ...fields });
export const miss = (file: string) => read(file, { status: "failed", output: "File does not exist." });
export const edit = (file: string, fields: Partial<ToolEvent> = {}) =>
  call({ action: "edit", subject: `${ROOT}/${file}`, path: `${ROOT}/${file}`, ...fields });
export const deny = (subject: string, reason?: string) =>
  run(subject, `Refused. ${reason ?? ""}`, { status: "denied", denial: { by: "person", reason } });
export const times = (count: number, step: Scripted) => Array.from({ length: count }, () => step);

export function thread(
  steps: Scripted[],
  facts: ThreadFacts & { sourceId?: string; firstNumber?: number } = {},
): Thread {
  const { sourceId = "main", firstNumber = 1 } = facts;
  const requests: PricedRequest[] = [];
  let at = Date.UTC(2026, 2, 2);
  let context = 10_000;
  const events = steps.map(({ event, usage: given, model = "large", minutesLater = 0.1 }, position) => {
    const key = `${sourceId}-${position}`;
    at += minutesLater * 60_000;
    if (event.kind !== "tool" && event.kind !== "reply") return { ...event, key, at };
    const usage = { input: 0, cacheRead: context, cacheWrite5m: 100, cacheWrite1h: 0, output: 50, ...given };
    context = usage.input + usage.cacheRead + usage.cacheWrite5m + usage.cacheWrite1h;
    const priced = Object.entries(RATES).map(([bucket, rate]) => [
      bucket,
      usage[bucket as keyof Usage] * rate,
    ]);
    requests.push({
      key,
      at,
      model,
      usage,
      position,
      rates: RATES,
      cost: { ...Object.fromEntries(priced), webSearches: 0 },
    });
    return { ...event, key, at, requestKey: key };
  });
  return { cwd: ROOT, ...facts, sourceId, firstNumber, events, requests };
}

export interface SessionOptions extends ThreadFacts {
  source?: SourceId;
  root?: string;
  subagents?: Thread[];
}

export function session(
  steps: Scripted[],
  { source = "claude-code", root = ROOT, subagents = [], ...facts }: SessionOptions = {},
): Transcript {
  return { source, root, main: thread(steps, { cwd: root, ...facts }), subagents };
}
