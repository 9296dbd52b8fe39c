import { reworded, type Worded } from "@/lib/advice/reports/wording";
import { SOURCE_IDS } from "@/lib/logs/transcript/source-ids";
import { withoutAbsentFiles } from "./absent-files";
import { existsIn, loadedBy } from "./agent-texts";
import { byCause } from "./by-cause";
import { byRule } from "./by-rule";
import { withCures } from "./cured-since";
import { firstLine, opposesRule } from "./find-lines";
import { byMissingImport } from "./missing-import";
import { withOpeningParts } from "./opening-parts";
import { byOrderedBypass } from "./ordered-bypass";
import { withOwnTerms } from "./own-terms";
import { stubWithImport } from "./pointer-file";
import { bySettings } from "./project-settings";
import type { Setting } from "./setting";

const BOTH_FILES = "AGENTS.md and CLAUDE.md";

/** Holds a detector's item against the checkout, which knows its cause, or that it has been dealt with. */
export async function groundItem(found: Worded, setting: Setting): Promise<Worded> {
  const { texts, sources } = setting;
  const all = [...new Set(sources)].flatMap((source) => loadedBy(texts, source));
  const loaded = [...new Map(all.map((file) => [file.path, file])).values()];
  const worded = await withOwnTerms(withoutAbsentFiles(found, texts, setting.reword), loaded, setting);
  if (worded.covered && !found.covered) return worded;
  if (worded.words.detector === "opening-context") return withOpeningParts(worded, loaded, texts);
  // One line serves both clients where CLAUDE.md imports AGENTS.md, or links to it.
  const isShared = loadedBy(texts, "claude-code").some(({ path }) => path === "AGENTS.md");
  const own = loadedBy(texts, "claude-code").find(({ path }) => /^(?:\.claude\/)?claude\.md$/i.test(path));
  const isStub = existsIn(texts, "AGENTS.md") && (!own || stubWithImport(own.text));
  const place = isShared ? "AGENTS.md" : "AGENTS.md, and import that in CLAUDE.md";
  let { action } = worded.words;
  if (isStub) action = action.replace(/(?<=[Aa]dd to )(?:AGENTS\.md and )?CLAUDE\.md/, place);
  if (isStub)
    action = action.replace(
      /(?<=(?:[Ss]ay|line) in )CLAUDE\.md/,
      isShared ? "AGENTS.md" : "AGENTS.md (imported in CLAUDE.md)",
    );
  if (isShared) action = action.replace(BOTH_FILES, "AGENTS.md");
  if (own && !isStub) action = action.replace(/(?<=(?:to|in) )CLAUDE\.md/, own.path);
  // One person's memory does not settle a correction while the shared file orders the opposite.
  const isOpposed =
    worded.covered &&
    worded.words.detector === "repeated-correction" &&
    firstLine(loaded, opposesRule(worded.words.detail));
  const open = isOpposed ? { ...worded, covered: false } : worded;
  const placed = await withCures(reworded(open, { action }), texts, loaded, setting.sightings);
  if (placed.covered) return placed;
  const ordered = byOrderedBypass(placed, loaded, setting.frequency);
  if (ordered) return ordered;
  const source = SOURCE_IDS.find((id) => id === sources[0]) ?? "claude-code";
  const settled = await bySettings(placed, texts, source, setting.sightings);
  if (settled) return byRule(settled, loaded, setting);
  return (
    byCause(placed, [...loaded, ...texts.helpers], setting) ??
    byMissingImport(placed, texts, sources) ??
    byRule(placed, loaded, setting)
  );
}
