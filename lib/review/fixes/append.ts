import { generatedBlocks } from "@/lib/advice/checkout/generated-lines";
import { CODEX_LIMIT_BYTES, isForCodex } from "@/lib/agent-files/lint/dialects/instructions";
import { byteLength } from "@/lib/agent-files/lint/text";
import { oneLine } from "@/lib/platform/utils/text";
import { sectionsOf, verbatimLines } from "@/lib/advice/checkout/sections";
import { lastLineOf, LIST_ITEM, NOTES, placeIn, sectionFor } from "./markdown/sections";

const HEADING = `## ${NOTES}`;
const CONTINUATION = /^\s+\S/;

/** Adds a block at the end, after one blank line. */
export function appendBlock(text: string, block: string): string {
  if (text.trim() === "") return block;
  return `${text}${text.endsWith("\n\n") ? "" : text.endsWith("\n") ? "\n" : "\n\n"}${block}`;
}

/** An import goes before the first section, lest it read as a part of one. */
export function withImport(text: string, line: string): string {
  const lines = text.split("\n");
  if (lines.includes(line)) return text;
  const start = sectionsOf(lines).find((section) => section.start > 0 || section.level > 1)?.start;
  if (start === undefined || generatedBlocks(lines)[start]) return appendBlock(text, `${line}\n`);
  return lines.toSpliced(start, 0, ...(lines[start - 1] ? [""] : []), line, "").join("\n");
}

/** Adds a rule as a list item. Where no section suits it, it gets its own, lest it read as part of the last topic. */
export function withRule(path: string, text: string, rule: string): string {
  const lines = text.split("\n");
  const verbatim = verbatimLines(lines);
  const markers = lines.map((line, index) => (verbatim[index] ? undefined : LIST_ITEM.exec(line)?.[1]));
  const section = sectionFor(lines, rule);
  const last = section
    ? (placeIn(lines, section) ?? lastLineOf(lines, section))
    : lines.findLastIndex((line) => line.trim() !== "");
  const listMarker =
    markers[lines.findLastIndex((line, index) => index <= last && !CONTINUATION.test(line) && line !== "")];
  const item = `${listMarker ?? markers.find(Boolean) ?? "-"} ${oneLine(rule)}`;

  // Codex drops the end of a long file, so there the rule goes first.
  const before = lines.slice(0, last + 1).join("\n");
  if (isForCodex(path) && byteLength(before + HEADING + item) + 4 > CODEX_LIMIT_BYTES) {
    const title = lines[0]?.startsWith("# ") && lines[1] === "" ? 2 : 0;
    return lines.toSpliced(title, 0, item, ...(markers[title] ? [] : [""])).join("\n");
  }
  if (!section && sectionsOf(lines).some(({ start, level }) => start > 0 && level <= 2))
    return appendBlock(text, `${HEADING}\n\n${item}\n`);

  const added = [...(last < 0 || listMarker ? [] : [""]), item, ...(lines[last + 1] === "" ? [] : [""])];
  return lines.toSpliced(last + 1, 0, ...added).join("\n");
}

export function withRules(path: string, text: string, rules: string[]): string {
  return rules.reduce((before, rule) => withRule(path, before, rule), text);
}

/**
 * Takes rules out, whatever other fixes have put around them. The heading that fixes share goes with its last rule.
 * Null unless all of `added` are list items that stand there unchanged.
 */
export function withoutAddedRules(text: string, added: readonly string[]): string | null {
  const own = added.filter((line) => line.trim() !== HEADING);
  if (own.length === 0) return null;
  let lines = text.split("\n");
  for (const rule of own.join("\n").split(/\n(?!\s)/)) {
    const rows = rule.split("\n");
    const at = lines.findLastIndex((_, start) => rows.every((row, index) => lines[start + index] === row));
    if (at < 0 || !LIST_ITEM.test(rule) || CONTINUATION.test(lines[at + rows.length] ?? "")) return null;
    const stoodAlone = lines[at - 1] === "" && lines[at + rows.length] === "";
    lines = lines.toSpliced(at, rows.length + Number(stoodAlone));
  }
  const notes = sectionsOf(lines).find(({ title }) => title === NOTES);
  const isEmpty = notes && lines.slice(notes.start + 1, notes.end).every((line) => line.trim() === "");
  return (isEmpty ? lines.toSpliced(notes.start, notes.end - notes.start) : lines).join("\n");
}
