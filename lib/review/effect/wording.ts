import { formatCompact, formatPercent, formatUsd, plural } from "@/lib/core/format";
import type { Verdict } from "./judge";
import type { Interval } from "./observation";
import type { Effect, Side, Unit } from "./types";

export const VERDICT_LABELS: Record<Verdict, string> = {
  "too-early": "Too early",
  helped: "Helped",
  "no-clear-change": "No clear change",
  worse: "Worse",
};

export function describeVerdict({ verdict, relapse }: Effect): string {
  return relapse ? "Helped for a while" : VERDICT_LABELS[verdict];
}

export function formatMean(mean: number, unit: Unit): string {
  if (unit === "share") return formatPercent(mean);
  return unit === "usd" ? formatUsd(mean) : `${formatCompact(mean)} tokens`;
}

export function describeSide({ sessions, affected, days }: Side): string {
  return sessions === 0
    ? "no sessions"
    : `${affected} of ${plural(sessions, "session")}, over ${plural(days, "day")}`;
}

export function describeInterval({ interval, unit }: Effect): string {
  const [low, high] = interval.map((bound) => {
    const size = Math.abs(bound);
    return `${bound < 0 ? "−" : "+"}${unit === "share" ? Math.round(size * 100) : formatMean(size, unit)}`;
  });
  return `${low} to ${high} ${unit === "share" ? "percentage points" : "a session"}`;
}

export function describeLook({ look }: Effect): string | null {
  return (
    look &&
    `${Number((look.confidence * 100).toFixed(1))}% interval, from the first ${look.sessions} sessions after the fix`
  );
}

export function describeNeeds({ needs, look }: Effect): string | null {
  if (!needs) return null;
  const days = needs.days > 0 ? `, on at least ${plural(needs.days, "more day")}` : "";
  return `The ${look ? "next" : "first"} look needs ${plural(needs.sessions, "more session")}${days}.`;
}

export function describeAvoided({ avoided }: Effect): string | null {
  if (!avoided) return null;
  const range = (bounds: Interval, format: (value: number) => string): string =>
    [...new Set(bounds.map(format))].join(" to ");
  const parts = [
    avoided.usd[1] >= 0.005 && range(avoided.usd, formatUsd),
    avoided.tokens[1] >= 1 &&
      `${range(avoided.tokens, (tokens) => formatCompact(Math.round(tokens)))} tokens`,
    avoided.turns[1] >= 1 &&
      `${range(avoided.turns, (turns) => String(Math.round(turns)))} turns of a person's time`,
  ];
  return parts.filter(Boolean).join(", ") || null;
}
