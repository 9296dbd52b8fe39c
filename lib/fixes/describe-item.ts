import type { Item } from "@/lib/advice/types";
import { truncate } from "@/lib/core/format";
import { maskSecrets } from "@/lib/core/mask/secrets";
import { asData } from "@/lib/model/data";

const MAX_QUOTES = 5;
const MAX_QUOTE_LENGTH = 400;

/** An item for a prompt. Its wording is filled from logs too, so all of it is marked as data. */
export function describeItem({ title, why, action, frequency, evidence }: Item): string {
  const quotes = [...new Set(evidence.map(({ quote }) => truncate(maskSecrets(quote), MAX_QUOTE_LENGTH)))];
  return [
    asData(
      "the problem",
      `${title}\nSeen in ${frequency}.\nWhy it matters: ${why}\nSuggested action: ${action}`,
    ),
    asData("quotes from the sessions", quotes.slice(0, MAX_QUOTES).join("\n---\n")),
  ].join("\n\n");
}
