import path from "node:path";
import { generatedBlocks } from "@/lib/advice/checkout/generated-lines";
import { sectionsOf } from "@/lib/advice/checkout/sections";
import { listed } from "@/lib/detectors/text/phrases";
import { plural } from "@/lib/platform/utils/format";
import { escapeRegExp } from "@/lib/platform/utils/text";
import {
  readInside,
  toolingIn,
  toolingPaths,
  trackedPaths,
} from "@/lib/repository/rules/history/read-checkout";
import { findRules } from "@/lib/repository/rules/text/find-rules";
import { governedFolder } from "@/lib/repository/rules/text/loaded-files";
import { type Reference, referencesIn } from "@/lib/repository/rules/text/references";
import { mentions, wholly } from "../find-rule";
import type { SeenFile } from "../instruction-files";
import { editFile, MARKER } from "./edit-file";
import { agentFilesWith } from "./other-files";
import { fact, facts, type Template, type Workspace } from "./template";

const ITEM = /^\s*(?:[-*+]|\d+[.)]) /;
/** Many folders have a file of such a name, so finding one says nothing about a move. */
const COMMON_NAME = /^(?:index|main|mod|lib|__init__|readme|types|utils|config)\./i;

/** A line without the sentences that `isWrong` picks. A line with nothing else goes altogether. */
function withoutSentences(line: string, isWrong: (sentence: string) => boolean): string[] {
  const [marker = ""] = MARKER.exec(line) ?? [];
  const sentences = line.startsWith("|")
    ? [line]
    : line.slice(marker.length).split(/(?<=[.!?] |[。！？])(?=[^a-z])/);
  const kept = sentences.filter((sentence) => !isWrong(sentence));
  return kept.length > 0 ? [(marker + kept.join("")).trimEnd()] : [];
}

function withoutReference(line: string, reference: string): string[] {
  const span = `\`${escapeRegExp(reference)}\``;
  const shorter = line.replace(new RegExp(`${span}, (?=\`)|(?<=\`),? (?:and |or )?${span}`), "");
  return shorter === line ? withoutSentences(line, (sentence) => mentions(sentence, reference)) : [shorter];
}

/** Where a text gives a reference. Once that is known to be stale, any sentence that orders its use counts too. */
function placesOf(text: string, references: string[]): Pick<Reference, "text" | "statement">[] {
  const ordered = text
    .split("\n")
    .flatMap((line, index) =>
      references
        .filter((one) =>
          new RegExp(`^(?:run|use|see|read) \`${escapeRegExp(one)}\`.*\\.$`, "i").test(
            line.replace(MARKER, ""),
          ),
        )
        .map((one) => ({ text: one, statement: { text: line, line: index + 1, endLine: index + 1 } })),
    );
  return [...referencesIn(text).filter((one) => references.includes(one.text)), ...ordered];
}

/** A line that has gone takes along the list that hung from it, unless that holds a rule, and then a heading that has nothing left. */
function withoutOrphans(before: string[], after: string[][]): string[] {
  const gone = after.map((kept) => kept.length === 0);
  const depthOf = (line = ""): number => (ITEM.test(line) ? line.search(/\S/) : -1);
  for (const [index, line] of before.entries()) {
    if (after[index]?.length !== 0 || !/^`/.test(line.replace(MARKER, ""))) continue;
    let end = index + 1;
    while (depthOf(before[end]) > depthOf(line)) end++;
    if (findRules(before.slice(index + 1, end).join("\n")).length === 0) gone.fill(true, index, end);
  }
  for (const { start, end, level } of sectionsOf(before)) {
    const body = before
      .slice(start + 1, end)
      .flatMap((line, at) => (line.trim() ? [gone[start + 1 + at]] : []));
    const hasParts = (before[end] ?? "").startsWith("#".repeat(level + 1));
    if (body.length > 0 && body.every(Boolean) && !hasParts)
      gone.fill(true, start, end < before.length ? end : end - 1);
  }
  return after.flatMap((kept, index) => (gone[index] ? [] : kept));
}

interface Contents {
  tracked: string[];
  /** The names of all runners' tasks. */
  tasks: string[];
}

async function contentsOf({ root }: Workspace): Promise<Contents> {
  if (root === null) return { tracked: [], tasks: [] };
  const tracked = await trackedPaths({ folder: root });
  const { tasks } = toolingIn(
    toolingPaths(tracked).map((file) => [file, readInside(root, file)?.text ?? ""]),
  );
  return { tracked, tasks: tasks.map(({ name }) => name) };
}

/** Corrects each path whose file has moved, and takes out the other stale references. */
function withoutStale(
  { path: file, text }: SeenFile,
  references: string[],
  { tracked, tasks }: Contents,
): { summary: string; text: string } {
  const isTask = (written: string): boolean =>
    written.includes(" ") && tasks.includes(written.split(" ").at(-1) ?? "");
  const lines = text.split("\n").map((line) => [line]);
  const blocks = generatedBlocks(text.split("\n"));
  const [moved, removed] = [new Set<string>(), new Set<string>()];
  for (const { text: written, statement } of placesOf(text, references)) {
    if (blocks[statement.line - 1]) continue;
    const name = path.posix.basename(written);
    const [place, another] =
      written.includes(" ") || COMMON_NAME.test(name)
        ? []
        : tracked.filter((one) => path.posix.basename(one) === name);
    const target = another ? undefined : place;
    (target ? moved : removed).add(written);
    // Taking a part out of a statement of several lines would leave half a sentence.
    // A task that another runner has now is still a step, and only a person knows how it is called there.
    if (!target && (statement.endLine > statement.line || isTask(written))) removed.delete(written);
    for (let at = statement.line - 1; at < statement.endLine; at++)
      lines[at] = (lines[at] ?? []).flatMap((line) => {
        if (!mentions(line, written)) return line;
        if (target) return line.replace(wholly(written), () => target);
        return removed.has(written) ? withoutReference(line, written) : line;
      });
  }
  const left = references.length - moved.size - removed.size;
  const summary = [
    moved.size > 0 && `Correct ${plural(moved.size, "path")} in ${file} whose file has moved.`,
    removed.size > 0 && `Take ${plural(removed.size, "stale reference")} out of ${file}.`,
    left > 0 && `${plural(left, "other needs", "others need")} an edit by hand.`,
  ];
  return {
    summary: summary.filter(Boolean).join(" "),
    text: withoutOrphans(text.split("\n"), lines).join("\n"),
  };
}

export const staleRule: Template = async (item, workspace) => {
  const references = facts(item, "references");
  const contents = await contentsOf(workspace);
  const plan = await editFile(item, workspace, (text, file) =>
    withoutStale({ path: file, text }, references, contents),
  );
  if ("manual" in plan || governedFolder(fact(item, "ruleFile")) !== "") return plan;
  const others = (await agentFilesWith(workspace, references)).flatMap((file): [string, string][] => {
    const { text } = withoutStale(file, references, contents);
    return file.path in plan.texts || text === file.text ? [] : [[file.path, text]];
  });
  if (others.length === 0) return plan;
  return {
    summary: `${plan.summary} Do the same in ${listed(others.map(([file]) => file))}.`,
    texts: { ...plan.texts, ...Object.fromEntries(others) },
  };
};
