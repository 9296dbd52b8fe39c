import { noting, reworded, type Worded } from "@/lib/advice/reports/wording";
import { addOwnRule } from "@/lib/detectors/detector";
import { USE_SPACES } from "@/lib/detectors/failures/tool-wording";
import { QUESTION } from "@/lib/detectors/session/settled-questions";
import { code, listed } from "@/lib/detectors/text/phrases";
import { instructionFileOf, type SourceId } from "@/lib/logs/transcript/source-ids";
import { trackedPaths } from "@/lib/repository/rules/history/read-checkout";
import { tasksIn } from "@/lib/repository/rules/text/tasks";
import { type AgentText, type AgentTexts, existsIn, helpersNamed, loadedBy, readAll } from "./agent-texts";
import type { Sighting } from "./cured-since";
import { firstLine, placeOf, wordsOf } from "./find-lines";
import { byHookifyRules, hookifyFiles } from "./hookify-rules";
import { scriptCommand } from "./wider-commands";

const MCP_SETTINGS = [
  ".mcp.json",
  ".claude/settings.json",
  ".codex/config.toml",
  ".gemini/settings.json",
  "opencode.json",
];
const FORMATTER_SETTINGS = [
  "biome.json",
  "biome.jsonc",
  ".prettierrc",
  ".prettierrc.json",
  "rustfmt.toml",
  ".editorconfig",
];
const USES_TABS = /"indentStyle": *"tab"|"?\buseTabs"?: *true|\bhard_tabs *= *true|\bindent_style *= *tab/;
const BUN_FILTER = /\bbun test((?: \w[\w-]*\/?)+)(?="| [-&|])/;
const BUN_TEST = /[._](?:test|spec)\.[cm]?[jt]sx?$/;
const MAX_TEST_FOLDERS = 6;
const SIGNED_COMMITS =
  /\b(?:gpg|ssh)[- ]sign|\bsigned commits|\bcommits? (?:must|should|have to) be signed(?![- ]off)|\bsign (?:all|every|your) commits?/i;
const ALLOWS = /\b(?:add|use|allowed|acceptable|fine)\b/i;
const FORBIDS = /\b(?:never|not|no|avoid)\b|n['’]t\b/i;

/** Every file that `bySettings` goes by. */
export const settingsOf = (texts: AgentTexts): AgentText[] =>
  readAll(texts, [
    ...MCP_SETTINGS,
    ...FORMATTER_SETTINGS,
    ...hookifyFiles(texts),
    "package.json",
    ".gitignore",
  ]);

const ownFileOf = (texts: AgentTexts, source: SourceId): string =>
  loadedBy(texts, source)[0]?.path ?? instructionFileOf(source);

/** A server that the repository neither declares nor names is somebody's own. */
function ownServer(worded: Worded, texts: AgentTexts, source: SourceId): Worded | null {
  const { detail, rule, why } = worded.words;
  const server = /^mcp__(.+?)__/.exec(String(detail.command))?.[1];
  if (!server || !rule) return null;
  const prose = [...texts.instructions.values(), ...texts.helpers];
  const isNamed = prose.some(({ text }) => text.includes(`mcp__${server}`) || text.includes(`\`${server}\``));
  if (isNamed || readAll(texts, MCP_SETTINGS).some(({ text }) => text.includes(server))) return null;
  return reworded(worded, {
    ...addOwnRule(source, rule),
    rule: null,
    why: `${why} The repository does not declare that server.`,
  });
}

/** A skill that the repository does not have is somebody's own, or a plugin's. */
function ownSkill(worded: Worded, { helpers }: AgentTexts): Worded | null {
  if (helpersNamed(helpers, String(worded.words.detail.askedBy)).length > 0) return null;
  return reworded(noting(worded, "The repository does not have that skill."), { fixOwner: "person" });
}

/** Bun takes a bare folder for a filter, which any path that holds it passes. */
async function testFilter(worded: Worded, texts: AgentTexts): Promise<Worded | null> {
  const line = firstLine(readAll(texts, ["package.json"]), (text) => BUN_FILTER.test(text));
  const [command, words = ""] = BUN_FILTER.exec(line?.text ?? "") ?? [];
  if (!line || !command || /\bcd /.test(line.text)) return null;
  const filters = words.trim().split(" ");
  const why = `${worded.words.why} Bun takes ${listed(filters.map((one) => code(one)))} in ${code(command)} for a filter, which matches at any depth.`;
  // Every tracked test that the filter lets through today must still run.
  const tests = (await trackedPaths(texts)).filter(
    (one) => BUN_TEST.test(one) && !one.startsWith(`${worded.words.detail.name}/`),
  );
  const matches = filters.flatMap((filter) =>
    tests.flatMap((one) => {
      const at = one.indexOf(filter);
      const end = one.indexOf("/", at + filter.length - 1);
      return at < 0 ? [] : end < 0 ? one : one.slice(0, end + 1);
    }),
  );
  const places = [...new Set(matches)].sort((a, b) => a.length - b.length);
  if (places.length === 0 || places.length > MAX_TEST_FOLDERS) return reworded(worded, { why });
  const narrowed = `bun test ${places.map((place) => `./${place}`).join(" ")}`;
  return reworded(worded, {
    why,
    action: `On ${placeOf(line)}, change ${code(command)} to ${code(narrowed, 400)}.`,
  });
}

/** The setting that asks for tabs. An `.editorconfig` with sections may do so only for makefiles. */
function tabSetting(worded: Worded, texts: AgentTexts): Worded | null {
  const files = readAll(texts, FORMATTER_SETTINGS).filter(({ text }) => !/indent_style *= *space/.test(text));
  const line = firstLine(files, (text) => USES_TABS.test(text));
  const setting = USES_TABS.exec(line?.text ?? "")?.[0];
  if (!line || !setting) return null;
  const { action } = worded.words;
  if (!action.includes(USE_SPACES)) return null;
  const otherwise = action.replace(` ${USE_SPACES}`, "").replace(/^Try/, "try");
  return reworded(worded, {
    action: `Change ${code(setting)} on ${placeOf(line)} to indent with spaces, and reformat in a commit of its own. If the tabs must stay, ${otherwise}`,
  });
}

/** One unsigned commit is grave only where the project asks for signatures. */
function requiredSignatures(worded: Worded, texts: AgentTexts, source: SourceId): Worded | null {
  const files = [...loadedBy(texts, source), ...texts.linked, ...readAll(texts, ["CONTRIBUTING.md"])];
  const line = firstLine(files, (text) => SIGNED_COMMITS.test(text));
  if (!line) return null;
  const why = `${worded.words.why} But ${placeOf(line)} says ${wordsOf(line)}`;
  return { ...reworded(worded, { why }), weighs: undefined };
}

/** The project's own script for the check that refuses its commits. */
function scriptForHook(worded: Worded, texts: AgentTexts, source: SourceId): Worded | null {
  const { doubt, ...detail } = worded.words.detail;
  const name = String(detail.name);
  const script = readAll(texts, ["package.json"])
    .flatMap((file) => tasksIn(file.path, file.text))
    .find(({ lines: [line = ""] }) => line.startsWith(`${name} `) && !/--(?:fix|write)\b|&&/.test(line));
  if (!doubt || !script || !/^[\w:-]+$/.test(script.name)) return null;
  const command = scriptCommand(script.name, (file) => existsIn(texts, file));
  const rule = `The pre-commit hook refuses a commit that fails ${code(name)}. If you changed files that it checks, run ${code(command)} and mend what it reports in them before you commit.`;
  return reworded(worded, { rule, detail, action: `Add to ${ownFileOf(texts, source)}: “${rule}”` });
}

/** A team that tells its agents how to silence the linter has not asked them never to. */
function allowedMarks(worded: Worded, texts: AgentTexts, source: SourceId): Worded | null {
  const [mark] = /[@\w-]{4,}/.exec(String(worded.words.detail.means)) ?? [];
  const allows = (text: string): boolean =>
    text.includes(`${mark}`) && ALLOWS.test(text) && !FORBIDS.test(text);
  const line = mark ? firstLine(loadedBy(texts, source), allows) : undefined;
  if (!line) return null;
  const why = `${worded.words.why} But ${placeOf(line)} provides for such marks: ${wordsOf(line)}`;
  const action = `Look through the marks that the agent added. If they go beyond ${placeOf(line)}, narrow that line.`;
  return { ...reworded(worded, { why, action, rule: null }), certainty: Math.min(worded.certainty, 0.4) };
}

/** Holds an item against the project's servers, hooks and scripts. Null if they add nothing. */
export async function bySettings(
  worded: Worded,
  texts: AgentTexts,
  source: SourceId,
  sightings: Sighting[],
): Promise<Worded | null> {
  switch (worded.words.detail.kind) {
    case "tool":
      return ownServer(worded, texts, source);
    case QUESTION:
      return ownSkill(worded, texts);
    case "no-reason":
      return byHookifyRules(worded, texts, sightings);
    case "stray-tests":
      return testFilter(worded, texts);
    case "commit-hook":
      return scriptForHook(worded, texts, source);
    case "suppressions":
      return allowedMarks(worded, texts, source);
    case "unsigned":
      return requiredSignatures(worded, texts, source);
    case "tabs":
      return tabSetting(worded, texts);
    default:
      return null;
  }
}
