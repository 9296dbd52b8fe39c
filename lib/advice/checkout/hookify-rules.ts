// The hookify plugin gives a rule's message to the person, and only a bare refusal to the agent.
import fs from "node:fs";
import path from "node:path";
import { noting, reworded, type Worded } from "@/lib/advice/reports/wording";
import { code, listed } from "@/lib/detectors/text/phrases";
import { type AgentText, type AgentTexts, readAll } from "./agent-texts";
import { lastOf, type Sighting } from "./cured-since";
import { changedAfter } from "./history";

const RULE_FILE = /^hookify\..+\.md$/;
const HOOK_FILES = [".claude/hookify.*", ".claude/hooks", ".claude/settings.json"];

const codes = (texts: string[]): string => listed([...new Set(texts)].map((text) => code(text)));

export function hookifyFiles({ folder }: AgentTexts): string[] {
  const below = path.join(folder, ".claude");
  const names = fs.statSync(below, { throwIfNoEntry: false })?.isDirectory() ? fs.readdirSync(below) : [];
  return names.flatMap((name) => (RULE_FILE.test(name) ? `.claude/${name}` : [])).sort();
}

/** A pattern from a repository is read as words, and never run. */
function blocks({ text }: AgentText, command: string): boolean {
  if (!/^action: *block\b/m.test(text) || /^enabled: *false\b/m.test(text)) return false;
  const words = (/pattern: *(.*)/.exec(text)?.[1] ?? "").replace(/\\[a-z]|\W/g, " ").replace(/ +/g, " ");
  return ` ${words} `.includes(` ${command} `);
}

/** Traces blocks that gave no reason to their rules. Null if no rule names a blocked command. */
export async function byHookifyRules(
  found: Worded,
  texts: AgentTexts,
  sightings: Sighting[],
): Promise<Worded | null> {
  const rules = readAll(texts, hookifyFiles(texts));
  const commands = [found.words.detail.commands ?? []].flat().map(String);
  const named = commands.filter((command) => rules.some((rule) => blocks(rule, command)));
  if (named.length === 0) return null;
  const paths = rules.filter((rule) => named.some((one) => blocks(rule, one))).map((rule) => rule.path);
  const changes = await Promise.all(paths.map((one) => changedAfter(texts, [one], lastOf(sightings))));
  if (changes.every(Boolean))
    return { ...noting(found, `${codes(paths)} changed after the last block.`), covered: true };

  const unexplained: string[] = [];
  const past: string[] = [];
  for (const command of commands.filter((one) => !named.includes(one))) {
    const own = sightings.filter(({ detail }) => [detail.commands].flat().includes(command));
    ((await changedAfter(texts, HOOK_FILES, lastOf(own))) ? past : unexplained).push(command);
  }
  const since = `The hooks have been changed since they last blocked ${codes(past)}.`;
  const worded = past.length > 0 ? noting(found, since) : found;
  const why = `${worded.words.why} The rules in ${codes(paths)} name ${codes(named)}, and the hookify plugin shows their reasons only to the person.`;
  // A line could only repeat the rules, and would spare no block.
  const fix =
    "Replace those hookify rules with a hook that gives its reason on standard error. Where a quoted command is harmless, have the hook let it through.";
  if (unexplained.length === 0) return reworded(worded, { why, action: fix });
  return reworded(worded, {
    why: `${why} No blocking rule there names ${codes(unexplained)}.`,
    action: `${fix} Then find what blocks ${codes(unexplained)}.`,
  });
}
