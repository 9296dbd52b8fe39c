import { dialectOfPath } from "@/lib/agent-files/locate";
import { DebriefError } from "@/lib/core/errors";
import { appendBlock, withRule } from "./append";
import { findLine, saysTheSame } from "./find-rule";
import type { FileChange } from "./fix-file";
import { parseSettings, withSettings } from "./settings-json";

/** What a file holds once a change that was drafted without sight of it has been added. */
export function fitAddition({ path, text }: FileChange, current: string): string {
  if (current.trim() === "") return text;
  if (current.includes(text.trim())) return current;
  if (path.endsWith(".json")) return withSettings(path, current, parseSettings(path, text));
  if (path.endsWith(".rules")) return appendBlock(current, text);

  const lines = text.split("\n").filter((line) => line.trim() !== "");
  if (dialectOfPath(path) === "instructions") {
    if (!lines.every((line) => line.startsWith("- "))) return appendBlock(current, text);
    const missing = lines.filter((line) => !findLine([{ path, text: current }], saysTheSame(line)));
    return missing.reduce((fitted, line) => withRule(path, fitted, line.slice(2)), current);
  }
  const tables = lines.filter((line) => line.startsWith("[")).map((line) => line.replace(/^\[|[.\]].*/g, ""));
  if (path.endsWith(".toml") && tables.length > 0 && !tables.some((table) => current.includes(table)))
    return appendBlock(current, text);
  throw new DebriefError(
    "conflict",
    `${path} already has content that this fix did not see; merge the two by hand.`,
  );
}
