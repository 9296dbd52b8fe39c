import { plural } from "@/lib/platform/utils/format";
import { oneLine } from "@/lib/platform/utils/text";
import { withImport, withRule, withRules } from "../append";
import { findLine } from "../find-rule";
import { spokenRule } from "./habits";
import { correctableFiles, lineOf, startOf } from "./rule";
import { exactFact, fact, facts, type Template } from "./template";

/** For an item that a model worded, or that the checkout traced to a line. That line is corrected or enforced. */
export const modelItem: Template = async (item, workspace) => {
  const quoted = exactFact(item, "instructionText");
  const files = await correctableFiles(item, workspace);
  const place = quoted
    ? (findLine(files, (line) => line === quoted) ?? findLine(files, (line) => line.includes(quoted)))
    : null;
  const lines = files.find(({ path }) => path === place?.path)?.text.split("\n");

  if (place && lines && fact(item, "change") === "correct-instruction") {
    const replacement = fact(item, "replacement");
    const corrected = (lines[place.line - 1] ?? "").replace(quoted, () => replacement);
    const kept = /^[\s*+-]*$/.test(corrected) ? [] : [corrected];
    return {
      summary: `${replacement ? "Correct" : "Delete"} a line of ${place.path}${lineOf(place, workspace)}.`,
      texts: { [place.path]: lines.toSpliced(place.line - 1, 1, ...kept).join("\n") },
    };
  }
  if (place && lines && item.rule && fact(item, "change") === "override-instruction") {
    const text = lines.join("\n");
    return {
      summary: `Add one line to ${place.path}, outside its generated block.`,
      texts: {
        [place.path]: oneLine(text).includes(oneLine(item.rule))
          ? text
          : withRule(place.path, text, item.rule),
      },
    };
  }
  const own = files.find(({ path }) => path === fact(item, "instructionFile"));
  if (own && fact(item, "change") === "copy-rules") {
    const missing = facts(item, "missingRules").filter((rule) => !oneLine(own.text).includes(rule));
    return {
      summary: `Copy ${plural(missing.length, "rule")} from AGENTS.md to ${own.path}.`,
      texts: { [own.path]: withRules(own.path, own.text, missing) },
    };
  }
  if (own && item.detail.unloadedFile && fact(item, "change") === "add-import")
    return {
      summary: `Import AGENTS.md in ${own.path}, so that Claude Code loads it.`,
      texts: { [own.path]: withImport(own.text, fact(item, "replacement")) },
    };
  if (
    fact(item, "change") === "add-import" &&
    workspace.readings.some(({ target }) => target === "CLAUDE.md")
  )
    return {
      summary: "Import AGENTS.md in CLAUDE.md, so that Claude Code loads it.",
      texts: { "CLAUDE.md": await startOf(workspace, "CLAUDE.md") },
    };
  const rule = place && fact(item, "change") === "enforce-rule" ? quoted.replace(/^[-*+] /, "") : item.rule;
  if (rule) return spokenRule(item, workspace, rule);
  return {
    manual:
      "Its advice is more than a line that a template could fill in. Draft it with a model, or hand it over.",
  };
};
