import { formatCompact, formatUsd, plural } from "@/lib/platform/utils/format";
import type { AsideReason, Executor, Item, ProjectAdvice } from "./types";

const EXECUTOR_NAMES: Record<Executor, string> = {
  claude: "Claude Code can make it",
  codex: "Codex can make it",
  opencode: "OpenCode can make it",
  manual: "by hand",
};

export const ASIDE_LABELS: Record<AsideReason, string> = {
  habit: "A personal habit",
  covered: "Dealt with already",
  stopped: "Has stopped",
  uncertain: "Cause or fix unclear",
  rare: "Rare",
  normal: "Normal work, says a model",
  cheap: "Saves too little",
  joined: "Told in another item",
};

/** "$1.20 and 3 turns of a person's time", in tokens where there is no price, or nothing when none was measured. */
export function wasteOf(items: Item[]): string {
  const sum = (part: keyof Item["waste"]): number =>
    items.reduce((total, { waste }) => total + waste[part], 0);
  const [usd, tokens, turns] = [sum("usd"), sum("tokens"), sum("turns")];
  return [
    usd >= 0.005 && formatUsd(usd),
    usd === 0 && tokens > 0 && `${formatCompact(tokens)} tokens`,
    turns > 0 && `${plural(turns, "turn")} of a person's time`,
  ]
    .filter(Boolean)
    .join(" and ");
}

/** Whose fix it is, and who can carry it out. */
export function fixerOf({ fixOwner, executor, peopleCount }: Item): string {
  const personal = peopleCount > 1 ? "Each person's own fix" : "One person's fix";
  return `${fixOwner === "team" ? "The team's fix" : personal}; ${EXECUTOR_NAMES[executor]}`;
}

export function totalsOf({ stats }: ProjectAdvice): string {
  const usage = [formatUsd(stats.totalCost || null), `${formatCompact(stats.totalTokens)} tokens`];
  return [
    plural(stats.sessionCount, "session"),
    plural(stats.totalActiveMinutes, "active minute"),
    ...(stats.totalTokens > 0 ? usage : ["no usage recorded"]),
    plural(stats.totalErrors, "failed call"),
  ].join(" · ");
}

export function timesOf(occurrences: number): string {
  return ["once", "twice"][occurrences - 1] ?? `${occurrences} times`;
}

/** An item's reason, followed by the other problems that its fix answers. */
export function withOthersTold(
  { why }: Pick<Item, "why">,
  others: Pick<Item, "pattern" | "detail">[],
): string {
  const patterns = others
    .map(({ pattern, detail: { answeredIn } }) => (answeredIn ? `${pattern} See ${answeredIn}.` : pattern))
    .join(" ");
  return `${why} The same fix also answers ${others.length > 1 ? "these" : "this"}: ${patterns}`;
}
