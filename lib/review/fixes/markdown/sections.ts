// Which section of an instruction file a new line belongs in.
import { generatedBlocks } from "@/lib/advice/checkout/generated-lines";
import { FOR_CONTRIBUTORS, type Section, sectionsOf, verbatimLines } from "@/lib/advice/checkout/sections";

export const NOTES = "Notes for agents";
export const LIST_ITEM = /^([-*+]) /;
const IN_LIST = /^(?:[-*+] |\s|$)/;

/** The index of a section's last line of its own. A rule, or the marker of a tool's block, leads to the next one. */
export function lastLineOf(lines: readonly string[], { start, end }: Section): number {
  const blocks = generatedBlocks(lines);
  const isOwn = (line: string, index: number): boolean =>
    index < end && !blocks[index] && !/^\s*(?:[-*_]{3,}|<!--.*-->)?\s*$/.test(line);
  return Math.max(start, lines.findLastIndex(isOwn));
}

const PULL_REQUESTS = /^(?:pull|prs?|github)$/;
const GIT = /^(?:git|branch(?:es|ing)?|commits|committing)$/;
const TESTS = /^test(?:s|ing)?$/;
const COMMANDS = /^(?:commands|build(?:ing)?|tooling)$/;
const RULES = /^(?:rules|workflow|guidelines|conventions|agreements|contributing|notes)$/;
/** Any other word narrows a heading, as in "Snapshot tests" or "Git operations". */
const NEUTRAL =
  /^(?:and|the|these|for|agents?|requests?|commit|reviews?|interactions|development|dev|common|key|general|important|essential|useful|project|repo(?:sitory)?|run(?:ning)?|lint(?:ing)?|setup|follow|always|read|working|instructions|process|required|critical)$/;
const SUBJECTS = [PULL_REQUESTS, GIT, TESTS, COMMANDS, RULES];

/** The first that fits a line gives the headings that it may stand under, the best first. */
const PLACES: [RegExp, RegExp[]][] = [
  [/change ?log|release ?notes|\bdocument/i, []],
  [
    /\b(?:create a (?:git )?(?:branch|worktree)|default branch|out of commits)\b|`git /i,
    [GIT, PULL_REQUESTS],
  ],
  [/\bpull request|\bPRs?\b|`gh |\b(?:code|a|under) review\b/, [PULL_REQUESTS, GIT]],
  [/`(?=[^`]* )\w[^`]*(?:\b|py|vi)test\b[^`]*`/, [TESTS, COMMANDS]],
  [/\brun\b[^.]*`|`[^`]*`[^.]*\brun\b|\bpass `/i, [COMMANDS]],
  [/\b(?:commit|push|branch)/i, [GIT, PULL_REQUESTS]],
  [/\btests?\b/i, [TESTS]],
];

const wordsIn = ({ title }: Section): string[] => title.toLowerCase().match(/\p{L}+/gu) ?? [];

const isBroad = (section: Section): boolean =>
  FOR_CONTRIBUTORS.test(section.title) ||
  wordsIn(section).every((word) => [NEUTRAL, ...SUBJECTS].some((known) => known.test(word)));

/** Whether a label, as in "Branch names:", makes the list that ends here one of something other than rules. */
function endsEnumeration(lines: readonly string[], last: number): boolean {
  const lead = lines.slice(0, last + 1).findLastIndex((line) => !IN_LIST.test(line));
  const label = lines[lead] ?? "";
  return (
    lead < last && /(?::|：|\*\*)\s*$/.test(label) && !/\b(?:rules|guidelines|conventions)\W*$/i.test(label)
  );
}

/** The index of the line that a new rule follows: the section's last, or else the end of one of its lists of rules. */
export function placeIn(lines: readonly string[], section: Section): number | undefined {
  const last = lastLineOf(lines, section);
  if (!endsEnumeration(lines, last)) return last;
  const [verbatim, blocks] = [verbatimLines(lines), generatedBlocks(lines)];
  const endsRules = (line: string, index: number): boolean =>
    index > section.start &&
    index < last &&
    !verbatim[index] &&
    !blocks[index] &&
    LIST_ITEM.test(line) &&
    lines[index + 1] === "" &&
    !endsEnumeration(lines, index);
  const at = lines.findLastIndex(endsRules);
  return at < 0 ? undefined : at;
}

/** The section on the rule's subject, or else one for rules of any kind. */
export function sectionFor(lines: readonly string[], rule: string): Section | undefined {
  const blocks = generatedBlocks(lines);
  const all = sectionsOf(lines);
  const own = all.filter(({ start }) => !blocks[start]);
  const contributors = own.find(({ title }) => FOR_CONTRIBUTORS.test(title));
  const isTitle = (section: Section): boolean => section === all[0] && section.level === 1;
  const open = own.filter(
    (section) =>
      !isTitle(section) &&
      (!contributors || section.parents.includes(contributors)) &&
      [...section.parents, section].every((one) => isTitle(one) || isBroad(one)) &&
      placeIn(lines, section) !== undefined,
  );
  const about = (subject: RegExp): Section[] =>
    open.filter((section) => wordsIn(section).some((word) => subject.test(word)));
  const hasText = (section: Section): boolean => lastLineOf(lines, section) > section.start;

  const subjects = PLACES.find(([says]) => says.test(rule))?.[1] ?? [];
  const onSubject = subjects.flatMap(about);
  const special = SUBJECTS.filter((subject) => subject !== RULES).flatMap(about);
  const general = about(RULES).filter(
    (section) => ![...section.parents, section].some((one) => special.includes(one)),
  );
  return (
    onSubject.find(hasText) ??
    onSubject[0] ??
    contributors ??
    own.find(({ title }) => title === NOTES) ??
    general.find(hasText) ??
    general[0]
  );
}
