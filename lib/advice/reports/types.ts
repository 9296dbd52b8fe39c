import { z } from "zod";
import { CATEGORIES, SEVERITIES } from "@/lib/detectors/categories";
import { SCOPES } from "@/lib/platform/utils/range";

const EXECUTORS = ["claude", "opencode", "codex", "manual"] as const;
export type Executor = (typeof EXECUTORS)[number];

/** The `detector` of findings and items that a model found. */
export const MODEL_DETECTOR = "model";

const count = z.number().int().nonnegative();

export const detailSchema = z.record(
  z.string(),
  z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]),
);

export const findingEvidenceSchema = z.object({ eventKey: z.string(), event: count, quote: z.string() });

export const evidenceSchema = findingEvidenceSchema.extend({ sessionId: z.string() });
export type Evidence = z.infer<typeof evidenceSchema>;

/** An estimate, in API-equivalent money, tokens and turns of a person's time. */
const wasteSchema = z.object({ usd: z.number(), tokens: z.number(), turns: z.number() });

/** Why an item is not put before anyone. */
export const ASIDE_REASONS = [
  "habit",
  "covered",
  "stopped",
  "uncertain",
  "rare",
  "cheap",
  "normal",
  "joined",
] as const;
export type AsideReason = (typeof ASIDE_REASONS)[number];

/** Text fields mark commands and paths with backticks, and hold no other Markdown. */
export const itemSchema = z.object({
  id: z.string(),
  rank: count,
  category: z.enum(CATEGORIES),
  severity: z.enum(SEVERITIES),
  title: z.string(),
  why: z.string(),
  action: z.string(),
  actionable: z.boolean(),
  executor: z.enum(EXECUTORS),
  cwdHint: z.literal("project_root"),
  /** Independent sessions that show it: a session, its forks and its subagents count once. */
  sessionCount: count,
  evidence: z.array(evidenceSchema),

  /** Independent sessions in the window that were examined for it, and whose logs would show it. */
  sessionTotal: count,
  peopleCount: count,
  /** "9 of 12 sessions", or "11 of 30 sessions, 4 people". */
  frequency: z.string(),
  /** The newest of the sessions that show it. */
  sessions: z.array(z.object({ id: z.string(), title: z.string().nullable(), startedAt: z.string() })),
  occurrences: count,
  lastSeenAt: z.string(),
  /** The project's later sessions no longer show it. */
  stopped: z.boolean(),
  /** Null for an item that is worth a person's time. */
  setAside: z.enum(ASIDE_REASONS).nullable().default(null),
  waste: wasteSchema,
  /** Orders items of one severity, also across projects. Never shown. */
  weight: z.number(),

  detector: z.string(),
  foundBy: z.enum(["detector", "model"]),
  signatures: z.array(z.string()),
  /** Of a detector's item: the marks of the signatures that only a model has added. */
  joinedByModel: z.array(z.string()).optional(),
  /** A session could show the problem if its exposures hold this one. Null: every session could. */
  exposure: z.string().nullable(),
  /** Whether the fix belongs in the repository or in one person's set-up or habits. */
  fixOwner: z.enum(["team", "person"]),
  /** What recurs, in one line. */
  pattern: z.string(),
  /** A line for the instruction file, where such a line is the fix. A routine has one for each of its parts. */
  rule: z.string().nullable(),
  detail: detailSchema,
});
export type Item = z.infer<typeof itemSchema>;

const items = z.array(itemSchema);

const coverageSchema = z.object({
  /** Sessions in the window, and how many of them were examined. */
  sessions: count,
  examined: count,
  /** What was left out or is uncertain, one sentence each. */
  notes: z.array(z.string()),
  /** Present when a model contributed: sessions that it read whole, read shortened, and did not read. */
  model: z.object({ read: count, shortened: count, leftOut: count }).optional(),
});
export type Coverage = z.infer<typeof coverageSchema>;

/** A detector's finding that a model judged to be normal work. */
const dismissalSchema = z.object({ signature: z.string(), title: z.string(), reason: z.string() });

export const adviceSchema = z.object({
  summary: z.string(),
  rationale: z.string(),
  categories: z.object({ cost: items, accuracy: items, context: items, skills: items, workflow: items }),
  coverage: coverageSchema,
  model: z.string().nullable(),
  dismissed: z.array(dismissalSchema),
});
export type Advice = z.infer<typeof adviceSchema>;

/** `date` is the window's first day in `timeZone`; `to` is exclusive. Each is null where the window is open. */
export const windowSchema = z.object({
  scope: z.enum([...SCOPES, "custom"]),
  timeZone: z.string(),
  date: z.string().nullable(),
  from: z.string().nullable(),
  to: z.string().nullable(),
});
export type AdviceWindow = z.infer<typeof windowSchema>;

const statsSchema = z.object({
  sessionCount: count,
  totalCost: z.number(),
  totalTokens: count,
  totalErrors: count,
  totalActiveMinutes: z.number(),
});
export type Stats = z.infer<typeof statsSchema>;

export const projectAdviceSchema = adviceSchema.extend({
  crossSessionPatterns: z.array(z.string()),
  more: items,
  stats: statsSchema,
  window: windowSchema,
});
export type ProjectAdvice = z.infer<typeof projectAdviceSchema>;

/** The items of every category, by rank. */
export function rankedItems<Ranked extends Pick<Item, "rank">>({
  categories,
}: {
  categories: Record<string, Ranked[]>;
}): Ranked[] {
  return Object.values(categories)
    .flat()
    .sort((a, b) => a.rank - b.rank);
}

/** Of a project's advice, by rank. */
export function allItems<Ranked extends Pick<Item, "rank">>(advice: {
  categories: Record<string, Ranked[]>;
  more: Ranked[];
}): Ranked[] {
  return [...rankedItems(advice), ...advice.more];
}

export function evidenceHref({ sessionId, event, eventKey }: Evidence): string {
  return `/sessions/${encodeURIComponent(sessionId)}?event=${event}&key=${encodeURIComponent(eventKey)}`;
}
