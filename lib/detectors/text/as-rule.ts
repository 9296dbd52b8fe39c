import { capitalise } from "@/lib/core/text";

const OPENING =
  /^(?:(?:no|nope|wrong|stop|wait|actually|again|please|ugh)[,.!:—-]+\s*|no\s+(?=(?:use|don['’]?t|we|run)\b)|(?:as )?I (?:already )?(?:told you|said)(?: before| already)?(?: to| that)?[,:]?\s+|(?:不对|不是|错了|不|我说过了?)[，,。！]\s*)+/i;

/** The correction without its exasperation. A question cannot stand as a rule. */
export function asRule(text: string): string | undefined {
  if (/[?？]/.test(text)) return undefined;
  const rule = text
    .replace(OPENING, "")
    .replace(/,? please(?=[.!]*$)/i, "")
    .trim();
  return capitalise(/[.!。！]$/.test(rule) || /\p{Script=Han}/u.test(rule) ? rule : `${rule}.`);
}
