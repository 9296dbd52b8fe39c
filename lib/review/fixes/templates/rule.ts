import { opposesRule, saysRule } from "@/lib/advice/checkout/find-lines";
import { generatedBlocks } from "@/lib/advice/checkout/generated-lines";
import { stubWithImport } from "@/lib/advice/checkout/pointer-file";
import type { Item } from "@/lib/advice/reports/types";
import { withoutComment } from "@/lib/detectors/session/instructions";
import { matchRule } from "@/lib/detectors/text/match-rule";
import { escapeRegExp, oneLine } from "@/lib/platform/utils/text";
import { withRules } from "../append";
import { findLine, mentions, wholly, type Place } from "../find-rule";
import { isWritablePath } from "../fix-file";
import { isIgnored } from "../git";
import type { RuleToEnforce } from "../guards/plan-guard";
import type { Reading, SeenFile } from "../instruction-files";
import { enforce } from "./enforce";
import { agentFilesWith } from "./other-files";
import { withoutRestated } from "./restated";
import { fact, textOf, type NewTexts, type Plan, type Workspace } from "./template";

interface RuleOptions {
  /** Recognises a line that says it in other words. */
  says?(line: string): boolean;
  /** What a guard checks if the rule is there and ignored. */
  enforce?: RuleToEnforce;
}

/** Without a checkout, the line's number is not known. */
export const lineOf = ({ line }: Place, { root }: Workspace): string =>
  root === null ? "" : ` (line ${line})`;

/** The team's instructions, also where the item's clients do not load AGENTS.md. */
export async function teamInstructions(workspace: Workspace): Promise<SeenFile[]> {
  const shared = await workspace.read("AGENTS.md");
  return [...workspace.readings.flatMap(({ loaded }) => loaded), ...(shared ? [shared] : [])];
}

/** A team whose CLAUDE.md is missing or only points to AGENTS.md keeps its rules there. `imports` is the pointer made to work. */
async function placeFor(workspace: Workspace, reading: Reading): Promise<Reading & { imports?: string }> {
  if (reading.target !== "CLAUDE.md") return reading;
  const own = await textOf(workspace, "CLAUDE.md");
  const imports = own === "" ? "@AGENTS.md\n" : stubWithImport(own);
  const shared = imports && (await workspace.read("AGENTS.md"));
  if (!shared || shared.path !== "AGENTS.md") return reading;
  const loaded = [...reading.loaded, shared];
  return { ...reading, target: shared.path, loaded, imports: imports === own ? undefined : imports };
}

/** Where the rule stands, broken over several lines. */
function wrappedCopy(files: SeenFile[], rule: string): Place | null {
  const whole = oneLine(rule);
  const holding = files.filter(({ text }) => oneLine(text).includes(whole));
  return findLine(holding, (line) => /^[-*+] \S/.test(line) && whole.startsWith(line.slice(2)));
}

/** Adds the line for each client that does not read it yet. If all of them do, it is enforced instead. */
export async function addRule(
  item: Pick<Item, "detail"> & Partial<Pick<Item, "stopped" | "setAside">>,
  workspace: Workspace,
  rule: string,
  options: RuleOptions = {},
): Promise<Plan> {
  const texts: NewTexts = {};
  const importers = new Set<string>();
  let present = "";
  let awaited = "";
  let isShortened = false;
  let count = 1;
  const shared = (await teamInstructions(workspace)).filter(({ path }) => path === "AGENTS.md");
  const opposite = findLine(await teamInstructions(workspace), opposesRule(item.detail));
  if (opposite)
    return {
      manual: `${opposite.path} asks for the opposite${lineOf(opposite, workspace)}. Decide which holds, and correct that line.`,
    };
  for (const reading of workspace.readings) {
    const { target, loaded, imports } = await placeFor(workspace, reading);
    const match = matchRule(loaded, rule);
    if (match?.relation === "conflict")
      return {
        manual: `${match.path} says the opposite${lineOf(match, workspace)}: “${match.text}” Decide which holds, and correct that line.`,
      };
    const says = saysRule(rule, item.detail);
    // The sentences of a step's rule each stand alone, which those about a failure do not.
    const isDivisible = item.detail.step && !item.stopped && item.setAside !== "covered";
    const seen = workspace.importItem ? [...loaded, ...shared] : loaded;
    const fresh = isDivisible ? withoutRestated(rule, seen) : rule;
    const place =
      fresh === rule || fresh === ""
        ? (findLine(loaded, (line) => says(line) || options.says?.(line) === true) ??
          wrappedCopy(loaded, rule))
        : null;
    isShortened ||= fresh !== rule && fresh !== "";
    // With the import in each draft, only one of their patches would apply.
    if (imports && !place && workspace.importItem) awaited = workspace.importItem;
    // Where git ignores CLAUDE.md, each person keeps their own.
    else if (imports && !(workspace.root && (await isIgnored(workspace.root, reading.target)))) {
      texts[reading.target] = imports;
      importers.add(reading.target);
    }
    if (place) present = `${place.path} already says this${lineOf(place, workspace)}`;
    else if (fresh === "") present = "A line of the instructions already says this";
    else {
      const lines = fresh.split("\n");
      count = Math.max(count, lines.length);
      texts[target] ??= withRules(target, await startOf(workspace, target), lines);
    }
  }
  const paths = Object.keys(texts);
  const importing = paths.find((path) => importers.has(path));
  const added = paths.filter((path) => path !== importing);
  const summary = [
    added.length > 0 && `Add ${count === 1 ? "one line" : `${count} lines`} to ${added.join(" and ")}.`,
    isShortened && "It leaves out what the instructions say already.",
    importing && `Import AGENTS.md in ${importing}, so that Claude Code loads it.`,
    awaited && `Claude Code reads it once you also apply “${awaited}”.`,
  ];
  if (paths.length > 0) return { summary: summary.filter(Boolean).join(" "), texts };
  if (item.stopped || item.setAside === "covered")
    return {
      manual: `${present}, and later sessions no longer show the problem. Mark it as fixed elsewhere.`,
    };

  const guard = options.enforce && (await enforce(workspace, options.enforce));
  if (guard && "texts" in guard) return { ...guard, summary: `${present}, and is ignored. ${guard.summary}` };
  if (guard) return { manual: `${present}, and is ignored. ${guard.manual}` };
  return {
    manual: `${present}, so a second copy would only cost tokens, and no guard can check it. Reword that line, or remove the cause.`,
  };
}

/** A new CLAUDE.md would stop Claude Code from reading AGENTS.md, unless it imports it. */
export async function startOf(workspace: Workspace, path: string): Promise<string> {
  const file = await workspace.read(path);
  if (file) return file.text;
  return path === "CLAUDE.md" && (await textOf(workspace, "AGENTS.md")) ? "@AGENTS.md\n" : "";
}

const WARNING = /\b(?:not|never|don't|avoid|instead|no)\b|不要|别用|没有/i;

/** The files that a fix may correct: the subagent, command or skill that the item names, and the instructions. */
export async function correctableFiles(item: Item, workspace: Workspace): Promise<SeenFile[]> {
  const named = fact(item, "instructionFile");
  const own = isWritablePath(named) ? await workspace.read(named) : null;
  const loaded = workspace.readings.flatMap((reading) => reading.loaded);
  return [...(own ? [own] : []), ...loaded].filter(({ path }) => isWritablePath(path));
}

/** A line that lists several paths loses only the one that is gone. */
function withoutPath(line: string, path: string): string[] {
  const span = `\`${escapeRegExp(path)}[^\`]*\``;
  const shorter = line.replace(
    new RegExp(`${span},? (?:and |or )?(?=\`)|(?<=\`),? (?:and |or )?${span}`),
    "",
  );
  return shorter === line ? [] : [shorter];
}

/** Corrects the lines that give something wrong, or deletes them if nothing is known to be right. */
export async function correctStaleLines(
  workspace: Workspace,
  files: SeenFile[],
  wrong: string,
  right: string,
): Promise<Plan | null> {
  // Where the right form contains the wrong one, as `uv run pytest` does `pytest`, it is not stale.
  const isStale = (line: string): boolean =>
    !WARNING.test(line) &&
    mentions(withoutComment(right.includes(wrong) ? line.replace(wholly(right), "") : line), wrong);
  const corrected = (line: string): string[] => {
    if (!isStale(line)) return [line];
    if (!right) return withoutPath(line, wrong);
    const parts = right.includes(wrong) ? line.split(right) : [line];
    return [parts.map((part) => part.replace(wholly(wrong), () => right)).join(right)];
  };

  const place = findLine(files, isStale);
  if (!place) return null;
  const others = await agentFilesWith(workspace, [wrong]);
  const texts: NewTexts = {};
  for (const { path, text } of [...files, ...others]) {
    const lines = text.split("\n");
    const blocks = generatedBlocks(lines);
    const changed = lines.flatMap((line, index) => (blocks[index] ? line : corrected(line))).join("\n");
    if (changed !== text) texts[path] = changed;
  }
  // A tool would write the wrong lines again, so the fix is a line of the team's own.
  if (Object.keys(texts).length === 0) return null;
  const where = `${place.path} where it gives \`${wrong}\`${lineOf(place, workspace)}`;
  return {
    summary: right
      ? `Correct ${where}.`
      : `Delete the line of ${where}; correct it instead if you know the right one.`,
    texts,
  };
}
