import { addOwnRule, type Observation, type Pattern, type Wording } from "../detector";
import { contentWords } from "../text/content-words";
import { commonest, facts, tally } from "../text/details";
import { code, quoted, shorten } from "../text/phrases";
import { cite } from "./evidence";
import type { Step } from "./tool-step";
import type { ThreadView } from "./view";

const MAX_LINES = 5;
const MAX_LINE_CHARS = 200;
const MIN_WORDS = 3;
const MAX_IN_TITLE = 50;
const ORDER =
  /^(?:(?:please|first|then|also),? )?(?:important|note|use|run|keep|ask|think|follow|prefer|avoid|be|write|reply|respond|answer|when|before|after|always|never|do not|don['’]t|make sure|remember)\b|^(?:[请請]|使用|不要|[务務]必|必[须須]|[记記]得)/i;

/** Which model or subagent does the work is each person's own choice. */
const OWN_CHOICE = /\b(?:haiku|sonnet|opus|gpt-\d|ultrathink)|@agent-/i;

const withoutMarks = (line: string): string => line.replace(/^\s*(?:[-*+]|\d+[.)])\s+|\s*\\?\s*$/g, "");

/** The lines of a prompt's last paragraph, if it follows the task and holds only orders about how to work. */
export function closingOrders(text: string): string[] {
  const [last = "", ...before] = text
    .trim()
    .split(/\n\s*\n/)
    .reverse();
  const lines = last.split("\n").map(withoutMarks);
  const areOrders = lines.every((line) => line.length <= MAX_LINE_CHARS && ORDER.test(line));
  return before.length > 0 && lines.length <= MAX_LINES && areOrders ? lines : [];
}

/** The slash command or skill whose text, as the client put it into this session, has half of these lines. */
function commandWith({ steps }: ThreadView, lines: string[]): string | undefined {
  for (const { event, index } of steps) {
    if (event.kind !== "notice" || event.topic !== "injected") continue;
    if (lines.filter((line) => event.text.includes(line)).length * 2 < lines.length) continue;
    const start = steps[index - 1]?.event;
    if (start?.kind === "prompt" && start.command) return start.command;
    if (start?.kind === "tool" && start.action === "skill") return start.subject;
  }
  return undefined;
}

/** People vary such a block by adding lines above, so its last line stands for it. */
export function pastedLines(main: ThreadView, step: Step, lines: string[]): Observation[] {
  const last = lines.at(-1) ?? "";
  const words = contentWords(last);
  if (words.length < MIN_WORDS) return [];
  const detail = facts({
    prompt: shorten(last, MAX_LINE_CHARS),
    lines,
    standing: true,
    heldBy: commandWith(main, lines),
  });
  return [{ key: words.join(" "), evidence: cite(step, last), candidate: true, detail }];
}

const withStop = (line: string): string => (/[.。!！]$/.test(line) ? line : `${line}.`);

export function wordPastedLines(pattern: Pattern): Wording | null {
  const { details } = pattern;
  const blocks = details.map(({ lines }) => (Array.isArray(lines) ? lines : []));
  const order = blocks.sort((a, b) => b.length - a.length).flat();
  const lines = tally(details, "lines")
    .flatMap(([line, count]) => (count * 2 > details.length ? line : []))
    .sort((a, b) => order.indexOf(a) - order.indexOf(b));
  const [first] = lines;
  if (!first) return null;
  const shown = commonest(details, "prompt");
  const isOwn = lines.some((line) => OWN_CHOICE.test(line));
  const orders = lines.map(withStop).join(" ");
  const short = lines.find(({ length }) => length <= MAX_IN_TITLE);
  const common = {
    seen: `different prompts ended with the same instructions, such as ${quoted(shown)}`,
    weighs: "light",
    certainty: 0.85,
  } as const;
  const heldBy = commonest(details, "heldBy");
  if (heldBy) {
    const command = code(`/${heldBy}`);
    const own = addOwnRule(pattern.source, orders);
    return {
      ...common,
      ...own,
      title: `Start tasks with ${command} instead of pasting its orders`,
      impact: `The command ${command} already gives such orders, so no new one is needed.`,
      action: `Start such tasks with ${command}. If the orders hold for every task, ${own.action.replace("Add", "add")}`,
      detail: { prompt: first, lines, heldBy },
    };
  }
  // What is pasted under some tasks may be meant only for those, so it does not become a rule for all.
  return {
    ...common,
    title: `Make a command of what is pasted under tasks${short ? `: ${quoted(short)}` : ""}`,
    impact: "A command would spare the pasting, and leave other tasks as they are.",
    action: `Add a skill or slash command${isOwn ? " of your own" : ""} that takes a task and adds: “${orders}”`,
    fixOwner: isOwn ? "person" : undefined,
    detail: { prompt: first, lines },
  };
}
