// The sections of an instruction file that no task needs.
import { ADVISED_CLAUDE_LINES } from "@/lib/agent-files/lint/dialects/instructions";
import { aboutTokens, code, listed, quoted } from "@/lib/detectors/text/phrases";
import { maskSecrets } from "@/lib/platform/secrets/secrets";
import { sum } from "@/lib/platform/utils/collections";
import { estimateTokens } from "@/lib/platform/utils/tokens";
import { readInside, trackedPaths } from "@/lib/repository/rules/history/read-checkout";
import { sectionsOf, verbatimLines } from "./sections";
import type { AgentText, AgentTexts } from "./agent-texts";
import { generatedBlocks } from "./generated-lines";

/** Lines differ too much in length to be counted, so the advised number is taken at an ordinary length. */
export const ADVISED_TOKENS = ADVISED_CLAUDE_LINES * 12.5;

const HISTORY =
  /^\W*(?:(?:recent|latest|past|previous) (?:\w+ )?(?:changes|updates|work|fixes|progress)|(?:version|release|change|project|implementation|development|session|revision) (?:history|log)|history|what['’]s new|completed (?:\w+ )?(?:work|features|phases|tasks|milestones)|(?:最近|近期).{0,4}(?:[变變]更|更新)|更新日[志誌])\s*(?:\(.*\))?\W*$/i;
/** A section of such a name more often says how to write one. */
const CHANGELOG = /^\W*(?:change ?log|release notes)\W*$/i;
const DATED = /^\W*(?:v?\d+\.\d+|\d{4}-\d\d)/;
const MIN_ENTRIES = 5;
const SAFETY =
  /\b(?:never|do not|don['’]t|must not|forbidden)\b.*\b(?:secrets?|credentials?|passwords?|keys?|production|push|commit|delete|drop|deploy|publish|merge)\b|禁止/i;

/** Each tool, and the files that show it in use. A manifest that names it shows that too. */
const TOOLS: Record<string, RegExp> = {
  cargo: /Cargo\.toml$/,
  "go test": /go\.mod$/,
  pytest: /\.py$/,
  pip: /\.py$/,
  mvn: /pom\.xml$/,
  gradle: /\.gradle/,
  dotnet: /\.[cf]sproj$/,
  rspec: /\.rb$/,
  composer: /composer\.json$/,
  pnpm: /pnpm-/,
  yarn: /yarn\.lock$/,
  prisma: /\.prisma$/,
  playwright: /playwright/,
  vitest: /vitest/,
  jest: /jest\./,
  prettier: /prettier/,
  docker: /docker|compose\.ya?ml$/i,
  kubectl: /k8s|kube|kustomiz|helm|Chart\.yaml$/i,
  terraform: /\.tf$/,
};
const MANIFEST =
  /(?:^|\/)(?:package\.json|pyproject\.toml|Makefile|justfile|\.?mise\.toml)$|^\.github\/workflows\//;
const MAX_MANIFESTS = 100;
/** One absent tool may be a service's, or a person's own. Several make a stock list. */
const MIN_ABSENT = 3;
const MIN_SHARE = 0.1;
const MAX_NAMED = 3;

interface Part {
  title: string;
  /** The indexes of its heading and of the next one that is not below it. */
  start: number;
  end: number;
  level: number;
  tokens: number;
}

function partsOf(lines: string[]): Part[] {
  return sectionsOf(lines).flatMap(({ title, start, level }, index, all) => {
    const end = all.slice(index + 1).find((next) => next.level <= level)?.start ?? lines.length;
    const isTitle = index === 0 && end === lines.length;
    const tokens = estimateTokens(lines.slice(start, end).join("\n"));
    return isTitle ? [] : { title: maskSecrets(title), start, end, level, tokens };
  });
}

const holds = (outer: Part, inner: Part): boolean => outer.start < inner.start && inner.end <= outer.end;
const names = (text: string, tool: string): boolean =>
  new RegExp(`(?<![\\w./-])${tool}(?![\\w-])`).test(text);
const sized = ({ title, tokens }: Part): string => `${quoted(title, 60)} (about ${aboutTokens(tokens)})`;

async function absentTools(texts: AgentTexts, text: string): Promise<string[]> {
  const named = Object.entries(TOOLS).filter(([tool]) => names(text, tool));
  const paths = named.length >= MIN_ABSENT ? await trackedPaths(texts) : [];
  const manifests = paths.filter((path) => MANIFEST.test(path));
  if (paths.length === 0 || manifests.length > MAX_MANIFESTS) return [];
  const declared = manifests.map((path) => readInside(texts.folder, path)?.text ?? "").join("\n");
  return named.flatMap(([tool, sign]) =>
    declared.includes(tool) || paths.some((path) => sign.test(path)) ? [] : tool,
  );
}

/** What to say of a file's history and its lists of other projects' tools. Null unless they are a tenth of it. */
export async function spareSections(
  texts: AgentTexts,
  { path, text }: AgentText,
): Promise<{ tokens: number; why: string; action: string } | null> {
  const lines = text.split("\n");
  const [verbatim, blocks] = [verbatimLines(lines), generatedBlocks(lines)];
  const parts = partsOf(lines);
  const absent = await absentTools(texts, text);
  const absentIn = ({ start, end }: Part): string[] => {
    const commands = lines.slice(start, end).filter((_, index) => verbatim[start + index]);
    const given = Object.keys(TOOLS).filter((tool) => names(commands.join("\n"), tool));
    const lacking = given.filter((tool) => absent.includes(tool));
    return lacking.length >= MIN_ABSENT && lacking.length * 2 > given.length ? lacking : [];
  };
  const isHistory = ({ title, start, end }: Part): boolean => {
    const entries = lines.slice(start + 1, end).filter((line) => /^(?:[-*+] |#|\d+\. |\|)/.test(line));
    if (CHANGELOG.test(title)) return entries.filter((line) => DATED.test(line)).length >= MIN_ENTRIES;
    return HISTORY.test(title) && entries.length >= MIN_ENTRIES;
  };
  const history = parts.filter(isHistory).filter((part, _, all) => !all.some((one) => holds(one, part)));
  const foreign = parts
    .filter((part) => absentIn(part).length > 0)
    // The narrowest section that has all of a list's tools stands for it.
    .filter(
      (part, _, all) =>
        !all.some((one) => holds(part, one) && absentIn(one).length === absentIn(part).length),
    )
    .filter((part, _, all) => !all.some((one) => holds(one, part)))
    .filter((part) => !history.some((one) => one === part || holds(one, part) || holds(part, one)));
  const spare = [...history, ...foreign];
  const tokens = sum(spare.map((part) => part.tokens));
  if (tokens < estimateTokens(text) * MIN_SHARE || tokens === 0) return null;

  const largest = parts
    .filter((part) => !parts.some((one) => holds(one, part)))
    .sort((a, b) => b.tokens - a.tokens)
    .slice(0, MAX_NAMED);
  const place = ({ title, start }: Part): string => `${quoted(title, 60)} (line ${start + 1})`;
  const kept = spare.flatMap(({ start, end }) =>
    lines.slice(start, end).flatMap((line, index) => (SAFETY.test(line) ? String(start + index + 1) : [])),
  );
  const block = spare.map(({ start }) => blocks[start]).find(Boolean);
  const why = [
    `The largest sections of ${path} are ${listed(largest.map(sized))}.`,
    ...history.map((part) => `${sized(part)} is a record of past work.`),
    ...foreign.map(
      (part) =>
        `${sized(part)} lists commands, among them for ${listed(absentIn(part).map((tool) => code(tool)))}, which the repository shows no sign of using.`,
    ),
  ];
  const action = [
    history.length > 0 &&
      `Move ${listed(history.map(place))} out of ${path}, into a document that is not imported, and keep what is still a rule.`,
    foreign.length > 0 &&
      `Cut ${listed(foreign.map(place))} of ${path} down to the commands that this project runs.`,
    kept.length > 0 &&
      `Leave the safety ${kept.length > 1 ? "rules on lines" : "rule on line"} ${listed(kept)} in place.`,
    block && `A tool writes the block ${code(block)}, and may put back what you take out of it.`,
  ];
  return { tokens, why: why.join(" "), action: action.filter(Boolean).join(" ") };
}
