import { z } from "zod";
import { DebriefError } from "@/lib/core/errors";
import { isRecord, tryParseJson } from "@/lib/core/json";

const objectSchema = z.record(z.string(), z.unknown());
export type Settings = z.infer<typeof objectSchema>;

export function parseSettings(path: string, text: string): Settings {
  const settings = tryParseJson(objectSchema, text.trim() || "{}");
  if (settings) return settings;
  throw new DebriefError(
    "invalid",
    `${path} is not plain JSON, so Debrief will not rewrite it; repair it, or change it by hand.`,
  );
}

/** Objects are joined and lists extended, so nothing that the file holds is dropped. */
function merge(current: unknown, added: unknown): unknown {
  if (Array.isArray(current) && Array.isArray(added)) {
    const present = new Set(current.map((entry) => JSON.stringify(entry)));
    return [...current, ...added.filter((entry) => !present.has(JSON.stringify(entry)))];
  }
  if (!isRecord(current) || !isRecord(added)) return added;
  return {
    ...current,
    ...Object.fromEntries(Object.keys(added).map((key) => [key, merge(current[key], added[key])])),
  };
}

/** The file's text with the settings added, in its own indentation; the same text if it has them already. */
export function withSettings(path: string, text: string, added: Settings): string {
  const current = parseSettings(path, text);
  const merged = merge(current, added);
  if (JSON.stringify(merged) === JSON.stringify(current)) return text;
  return `${JSON.stringify(merged, null, /^[ \t]+/m.exec(text)?.[0] ?? 2)}\n`;
}
