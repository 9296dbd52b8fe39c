import { DebriefError } from "@/lib/core/errors";
import { escapeRegExp } from "@/lib/core/text";
import { appendBlock } from "./append";

export const CODEX_CONFIG = ".codex/config.toml";

/** A name means the same with and without quotes. */
const bare = (line: string): string => line.replace(/#.*|[\s"']/g, "");

/** Sets one key of Codex's settings, or adds to it if it is a list, and leaves comments and order alone. */
export function withTomlValue(
  text: string,
  table: string,
  key: string,
  value: string | boolean | [string],
): string {
  const literal = JSON.stringify(value);
  const byHand = new DebriefError(
    "invalid",
    `${CODEX_CONFIG} sets ${table} in a form that Debrief will not rewrite; add ${key} = ${literal} by hand.`,
  );
  const lines = text.split("\n");
  const header = lines.findIndex((line) => bare(line) === `[${table}]`);
  if (header < 0) {
    if (
      new RegExp(`^\\s*(?:[\\w.]+\\.)?${escapeRegExp(table.split(".").at(-1) ?? "")}\\s*[.=]`, "m").test(text)
    )
      throw byHand;
    return appendBlock(text, `[${table}]\n${key} = ${literal}\n`);
  }

  const next = lines.findIndex((line, index) => index > header && /^\s*\[/.test(line));
  const at = lines.findIndex(
    (line, index) => index > header && (next < 0 || index < next) && bare(line).split("=")[0] === key,
  );
  const line = lines[at];
  if (line === undefined) return lines.toSpliced(header + 1, 0, `${key} = ${literal}`).join("\n");
  if (!Array.isArray(value)) {
    const isSet = line.replace(/^[^=]*=\s*/, "").startsWith(literal);
    return isSet ? text : lines.with(at, `${key} = ${literal}`).join("\n");
  }

  const entry = JSON.stringify(value[0]);
  if (!line.includes("[")) throw byHand;
  const separator = /\[\s*\]/.test(line) ? "" : ", ";
  return line.includes(entry)
    ? text
    : lines.with(at, line.replace("[", () => `[${entry}${separator}`).trimEnd()).join("\n");
}
