import { DebriefError } from "@/lib/core/errors";
import type { TextContent } from "@/lib/web/content";
import { parseHtml, selectOutermost } from "@/lib/web/html";
import { readableText } from "@/lib/web/readable-text";
import { isRelativeTime } from "./diff/relative-time";

/** The text that a watch compares. A filter that matches nothing is an error, never an empty page. */
export function pageText({ format, text }: TextContent, selector?: string | null): string {
  if (format === "text") {
    if (selector)
      throw new DebriefError("invalid", `The filter “${selector}” needs HTML, and this is plain text.`);
    return text;
  }
  const page = parseHtml(text);
  const readable = readableText(selector ? selectOutermost(page, selector) : [page], {
    setApart: isRelativeTime,
  });
  if (selector && !readable)
    throw new DebriefError(
      "failed",
      `The filter “${selector}” matches no text on the page; change or remove it.`,
    );
  return readable;
}
