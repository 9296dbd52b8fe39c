import { contextSize } from "@/lib/transcript/requests";
import type { SourceId } from "@/lib/transcript/source-ids";
import type { ContextPart } from "@/lib/transcript/transcript";
import type { Detector, Observation } from "./detector";
import { citeRequest } from "./session/evidence";
import type { SessionView } from "./session/view";
import { commonest, facts, median, tally } from "./text/details";
import { projectPath } from "./text/paths";
import { aboutTokens, CHARS_PER_TOKEN, code, counted, listed } from "./text/phrases";

/** Roughly what each client sends with nothing configured. */
const CLIENT_MINIMUM: Partial<Record<SourceId, number>> = { "claude-code": 22_000, "copilot-cli": 20_000 };
const USUAL_MINIMUM = 14_000;
const MIN_EXCESS = 10_000;
const MAX_NAMES = 40;
const MIN_PART_TOKENS = 500;

export const clientMinimum = (source: SourceId): number => CLIENT_MINIMUM[source] ?? USUAL_MINIMUM;

const serverOf = (name: string): string => /^mcp__(.+?)__/.exec(name)?.[1] ?? name;

function labelOf({ kind, name }: ContextPart, root: string | null): string {
  if (kind === "instructions") return code(projectPath(name, root));
  if (kind === "tool" && name.startsWith("mcp__")) return `the tools of ${code(serverOf(name))}`;
  return `the list of ${kind}s`;
}

function detect({ main, source, root, calls }: SessionView): Observation[] {
  const [first] = main.requests;
  const { forkedFrom, parent, openingContext = [] } = main.thread;
  const before = main.steps.slice(0, first?.position).map(({ event }) => event);
  // Only a session that starts with its own prompt shows what an empty one costs.
  if (!first || forkedFrom || parent || !before.some(({ kind }) => kind === "prompt")) return [];
  if (
    before.some(
      (event) => event.kind === "compaction" || (event.kind === "notice" && event.topic === "resume"),
    )
  )
    return [];

  const promptChars = before.reduce(
    (sum, event) => sum + (event.kind === "prompt" ? event.text.length : 0),
    0,
  );
  const tokens = Math.round(contextSize(first.usage) - promptChars / CHARS_PER_TOKEN);
  const excess = tokens - clientMinimum(source);
  if (excess < MIN_EXCESS) return [];

  const sizes = new Map<string, number>();
  const optional = openingContext
    .filter(({ late }) => !late)
    .filter(({ kind, name }) => kind !== "system" && (kind !== "tool" || name.startsWith("mcp__")));
  for (const part of optional)
    sizes.set(labelOf(part, root), (sizes.get(labelOf(part, root)) ?? 0) + part.chars / CHARS_PER_TOKEN);
  const largest = [...sizes]
    .filter(([, size]) => size >= MIN_PART_TOKENS)
    .sort((a, b) => b[1] - a[1])
    .slice(0, 3);

  const used = new Set([
    ...calls.map(({ event }) => (event.action === "mcp" ? serverOf(event.name) : event.subject)),
    ...main.steps.map(({ event }) => (event.kind === "prompt" ? event.command : undefined)),
  ]);
  const loaded = optional
    .filter(({ kind }) => kind === "skill" || kind === "tool")
    .sort((a, b) => b.chars - a.chars);
  const unused = [...new Set(loaded.map(({ name }) => serverOf(name)))].filter((name) => !used.has(name));
  return [
    {
      key: "size",
      evidence: citeRequest(main, first),
      charges: [{ kind: "carried", requests: main.requests, tokens: excess }],
      detail: facts({
        tokens,
        excess,
        largest: listed(largest.map(([label, size]) => `${label} (${aboutTokens(size)})`)),
        unused: unused.slice(0, MAX_NAMES),
      }),
    },
  ];
}

export const openingContext: Detector = {
  id: "opening-context",
  label: "Opening context",
  description: "Instructions, skills and tool lists make every request large before any work starts.",
  category: "cost",
  version: 1,
  exposure: "metered",
  certainty: 0.7,
  ease: 0.5,
  generic: true,
  detect,
  advise({ details, instructionFile }) {
    const tokens = median(details, "tokens");
    const excess = median(details, "excess");
    const largest = commonest(details, "largest");
    const unused = tally(details, "unused").flatMap(([name, count]) =>
      count === details.length ? [name] : [],
    );
    const named = listed([
      ...unused.slice(0, 4).map((name) => code(name)),
      ...(unused.length > 4 ? [counted(unused.length - 4, "other")] : []),
    ]);
    return {
      title: `Trim the ${aboutTokens(tokens)} loaded before the first prompt`,
      seen: `the first request already held about ${aboutTokens(tokens)} besides the prompt`,
      impact: `That is about ${aboutTokens(excess)} more than the client needs, and every request pays for it. ${largest ? `The largest parts that the log shows: ${largest}.` : "The log does not say what it consists of."}`,
      action: named
        ? `Turn off, for this project, the skills and servers that were loaded and not used here: ${named}.`
        : `Move what only some tasks need out of ${instructionFile} into skills, and turn off the MCP servers that this project does not use.`,
      fixOwner: named ? "person" : "team",
      manual: named !== "",
      detail: facts({ tokens, excess, largest, unused }),
    };
  },
};
