import { patternSpans } from "./patterns";
import { secretlintSpans } from "./secretlint";

export const SECRET_MASK = "[masked secret]";

/** Replaces keys, tokens and passwords. Mask before cutting a text: half a key is no longer recognised. */
export function maskSecrets(text: string): string {
  const spans = [...secretlintSpans(text), ...patternSpans(text)].sort((a, b) => a[0] - b[0]);
  let masked = "";
  let position = 0;
  for (const [start, end] of spans) {
    if (start >= position) masked += text.slice(position, start) + SECRET_MASK;
    position = Math.max(position, end);
  }
  return masked + text.slice(position);
}

export function countMasks(text: string): number {
  return text.split(SECRET_MASK).length - 1;
}
