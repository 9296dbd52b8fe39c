import type { Worded } from "@/lib/advice/reports/wording";
import { maskSecrets } from "@/lib/platform/secrets/secrets";
import { capitalise } from "@/lib/platform/utils/text";
import { readInside } from "@/lib/repository/rules/history/read-checkout";
import { type AgentTexts, loadedBy } from "./agent-texts";
import { firstLine, placeOf, saysRule, wordsOf } from "./find-lines";
import { orderedCommands } from "./ordered-commands";
import { asImport, sendsToShared } from "./pointer-file";

/** Of several lines on a subject, such a one is the rule. */
const STANDING = /\b(?:always|never|must)\b/i;
const PLAIN_WORD = /^(?:bin|run|exec|x|scripts)?$/i;

/** Recognises a line that names a missing program together with where it is, such as a virtual environment. */
function saysWhere({ words: { detail } }: Worded, line: string): boolean {
  const name = String(detail.name);
  const said = line.split(/\W+/);
  if (detail.kind !== "missing-program" || !said.includes(name)) return false;
  const words = String(detail.workedInstead ?? "").split(/\W+/);
  return words.some((word) => word !== name && !PLAIN_WORD.test(word) && said.includes(word));
}

const PYTHON_TOOL = /^(?:python[\d.]*|pytest|ruff|mypy|pyright|black)$/;
const ANY_TOOL_RUNNER = /^(?:uv|poetry|pdm|pipenv|hatch) run(?: (?:\.{3}|…|<[^>]+>))?$/;

/** Recognises a line that has every tool started through the runner that provides a missing one. */
function saysRunner({ words: { detail } }: Worded, line: string): boolean {
  if (detail.kind !== "missing-program" || !PYTHON_TOOL.test(String(detail.name))) return false;
  return orderedCommands(line).some((command) => ANY_TOOL_RUNNER.test(command));
}

/** Recognises a line that names a tool together with the folder that it is run from. */
function saysFolder({ words: { detail } }: Worded, line: string): boolean {
  const [tool = ""] = String(detail.command).split(" ");
  const folder = /^cd (?:\.\/)?([\w.-]+)/.exec(String(detail.workedInstead))?.[1];
  const [, place] = /\brun\b[^.]{0,40}\b(?:from|in|inside) (?:the )?`?([\w.-]*\w)/i.exec(line) ?? [];
  const isNamed = line
    .toLowerCase()
    .split(/[^\w-]+/)
    .includes(tool);
  return detail.kind === "wrong-folder" && isNamed && folder !== undefined && place === folder;
}

/** AGENTS.md has the answer, and CLAUDE.md sends the reader there without importing it. Null otherwise. */
export function byMissingImport(worded: Worded, texts: AgentTexts, sources: string[]): Worded | null {
  const { words } = worded;
  if (words.fixOwner === "person" || sources.some((source) => source !== "claude-code")) return null;
  const loaded = loadedBy(texts, "claude-code");
  const pointer = firstLine(
    loaded.filter(({ path }) => path === "CLAUDE.md"),
    sendsToShared,
  );
  const shared = (pointer || loaded.length === 0) && readInside(texts.folder, "AGENTS.md");
  if (!shared) return null;
  const saysIt = saysRule(words.rule ?? words.title, words.detail);
  const says = (line: string): boolean =>
    saysIt(line) || saysWhere(worded, line) || saysRunner(worded, line) || saysFolder(worded, line);
  const files = [{ path: "AGENTS.md", text: shared.text }];
  const line = firstLine(files, (one) => STANDING.test(one) && says(one)) ?? firstLine(files, says);
  if (!line || firstLine(loaded, says)) return null;
  const answeredIn = placeOf(line);
  if (!pointer) {
    const why = `${words.why} ${capitalise(placeOf(line))} says ${wordsOf(line)} But the repository has no CLAUDE.md, and older versions of Claude Code do not load AGENTS.md by themselves.`;
    const action = `Add a CLAUDE.md that holds only \`@AGENTS.md\`. If Claude Code loads that file already, word ${placeOf(line)} so that it covers these cases.`;
    // Items with the same replacement are told as one.
    const detail = { ...words.detail, answeredIn, change: "add-import", replacement: "@AGENTS.md" };
    return {
      ...worded,
      words: { ...words, title: "Have Claude Code load `AGENTS.md`", why, action, detail },
    };
  }
  const replacement = maskSecrets(asImport(pointer.text));
  return {
    ...worded,
    words: {
      ...words,
      title: "Have Claude Code load `AGENTS.md`, which `CLAUDE.md` only names",
      why: `${words.why} ${capitalise(placeOf(line))} says ${wordsOf(line)} But ${placeOf(pointer)} only names that file, so Claude Code starts without it.`,
      action: `Import it: on ${placeOf(pointer)}, write \`@AGENTS.md\` without backticks in place of the name.`,
      detail: {
        ...words.detail,
        answeredIn,
        instructionFile: pointer.path,
        instructionLine: pointer.line,
        instructionText: maskSecrets(pointer.text.trim()),
        change: "correct-instruction",
        replacement,
      },
    },
  };
}
