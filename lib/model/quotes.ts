import { escapeRegExp } from "@/lib/core/text";

/**
 * The exact span of `text` that `quote` stands for, or null. Only white space may differ, because models
 * reflow lines. Store what this returns, not what the model wrote.
 */
export function findQuote(text: string, quote: string): string | null {
  const trimmed = quote.trim();
  if (trimmed === "") return null;
  if (text.includes(trimmed)) return trimmed;
  const words = trimmed.split(/\s+/).map(escapeRegExp);
  return new RegExp(words.join("\\s+")).exec(text)?.[0] ?? null;
}
