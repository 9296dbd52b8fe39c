import { fixerOf, totalsOf, wasteOf } from "@/lib/advice/item-text";
import { type Advice, type Item, type ProjectAdvice, rankedItems } from "@/lib/advice/types";
import { plural, truncate } from "@/lib/core/format";
import { wrap } from "./output";

const SHOWN_QUOTES = 3;
const PIPED_WIDTH = 130;

function describeItem(item: Item): string {
  const waste = wasteOf([item]);
  const facts = [
    item.severity,
    item.category,
    item.frequency,
    waste && `about ${waste}`,
    item.stopped && "has stopped",
    item.foundBy === "model" && "found by a model",
  ];
  const quotes = item.evidence
    .slice(0, SHOWN_QUOTES)
    .map(({ sessionId, event, quote }) =>
      truncate(
        `     ${sessionId} #${event}  ${quote.replace(/\s+/g, " ")}`,
        process.stdout.columns || PIPED_WIDTH,
      ),
    );
  const others = item.evidence.length - quotes.length;
  return [
    `${item.rank}. ${item.title}`,
    `   ${facts.filter(Boolean).join(" · ")} · id ${item.id}`,
    wrap(`   Why: ${item.why}`, 8),
    wrap(`   Do:  ${item.action}`, 8),
    `   Who: ${fixerOf(item)}`,
    ...quotes,
    ...(others > 0 ? [`     and ${plural(others, "more quote")} with --json`] : []),
  ].join("\n");
}

function section(title: string, lines: string[]): string {
  return lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`)].join("\n") : "";
}

export function describeAdvice(advice: Advice | ProjectAdvice): string {
  const project = "stats" in advice ? advice : undefined;
  return [
    wrap(advice.summary),
    project && totalsOf(project),
    ...rankedItems(advice).map(describeItem),
    section(
      "More",
      project?.more.map(({ rank, title, frequency, id }) => `${rank}. ${title} (${frequency}; id ${id})`) ??
        [],
    ),
    section(
      "Judged to be normal work",
      advice.dismissed.map(({ title, reason }) => `${title}: ${reason}`),
    ),
    [advice.rationale, ...advice.coverage.notes, ...(advice.model ? [`Model: ${advice.model}.`] : [])]
      .map((line) => wrap(line))
      .join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}
