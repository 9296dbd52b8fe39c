import type { FindingDetail } from "@/lib/detectors/finding";
import { mentions, withoutComment } from "@/lib/detectors/session/instructions";
import { bannedIn } from "@/lib/detectors/text/as-rule";
import { compareWithRule } from "@/lib/detectors/text/match-rule";
import { knownLinesOf } from "@/lib/detectors/text/known-lines";
import { quoted } from "@/lib/detectors/text/phrases";
import { maskSecrets } from "@/lib/platform/secrets/secrets";
import { escapeRegExp } from "@/lib/platform/utils/text";
import { findRules } from "@/lib/repository/rules/text/find-rules";
import { isInstructionFile } from "@/lib/repository/rules/text/loaded-files";
import type { AgentText } from "./agent-texts";
import { limitedCommands, spansIn } from "./ordered-commands";

export interface Line extends AgentText {
  /** From 1. */
  line: number;
}

/** Such a line warns of the thing, has it made, or allows for its absence. */
const NOT_CLAIMED = /\b(?:not|never|don't|avoid|instead|no|if|create|write)\b|不要|别用|没有/i;

export function firstLine(files: readonly AgentText[], test: (line: string) => boolean): Line | undefined {
  for (const { path, text } of files) {
    const lines = text.split("\n");
    const index = lines.findIndex(test);
    if (index >= 0) return { path, line: index + 1, text: lines[index] ?? "" };
  }
  return undefined;
}

export const placeOf = ({ path, line }: Line): string => `line ${line} of ${path}`;

/** A line's own words, without its marker. */
export function wordsOf({ text }: Line, limit = 200): string {
  const words = text.replace(/^\s*(?:[^\w`]+|\d+\.) /, "").replaceAll("**", "");
  return quoted(maskSecrets(words.trim().replace(/(?<![.!?。！？]):?$/, ".")), limit);
}

/** Such a line names the checks for every change without giving an order. */
const USUAL_CHECKS =
  /\b(?:default|standard|required)\b[^.`]{0,20}\b(?:verif\w+|checks?)\b|\bdefinition of done\b/i;

/** The line of a standing rule that has this check run, or a fuller form of it such as `test:ci` for `test`. */
export function lineRequiring(files: readonly AgentText[], command: string): Line | undefined {
  const form = new RegExp(`(?<![\\w-])${escapeRegExp(command)}(?:[:-](?:ci|all|full))?(?![\\w:-])`);
  for (const { path, text } of files) {
    const lines = text.split("\n");
    for (const { check, line, endLine } of findRules(text)) {
      const index = lines.slice(line - 1, endLine).findIndex((one) => form.test(one));
      if (check?.kind === "run-before" && !check.within && index >= 0)
        return { path, line: line + index, text: lines[line - 1 + index] ?? "" };
    }
  }
  const names = (line: string): boolean =>
    spansIn(line).some((span) => form.test(span)) && !limitedCommands(line).some((one) => form.test(one));
  return firstLine(files, (line) => USUAL_CHECKS.test(line) && names(line));
}

/** The line that sends the agent to a wrong path. */
export function lineGivingPath(files: readonly AgentText[], path: string): Line | undefined {
  return firstLine(files, (line) => !NOT_CLAIMED.test(line) && mentions(withoutComment(line), path));
}

/** The line that gives this very command. One that only starts with it may well work. */
export function lineGivingCommand(files: readonly AgentText[], command: string): Line | undefined {
  const gives = (line: string): boolean => line.trim() === command || line.includes(`\`${command}\``);
  return firstLine(files, (line) => !NOT_CLAIMED.test(line) && gives(withoutComment(line)));
}

const ENDS_IN_BAN = /(?:\bnever|\bnot|n['’]t|\bno need to) (?:ever |manually )?$/i;
const DOCUMENT = /[\w./-]+\.(?:mdx?|rst|adoc)\b/g;

/** It asks for the documents as a whole, so any that it goes on to name are examples. */
const DOCS_WITH_CODE =
  /(?<![\w/`])(?:docs|documentation)\b(?!\/)[^.`]{0,30}\b(?:in the same (?:change|commit|PR|pull request)|alongside (?:the )?code)\b/i;

function asksForDocs(line: string): boolean {
  const at = line.search(DOCS_WITH_CODE);
  return at >= 0 && !/\b(?:not|never|no)\b|n['’]t\b/i.test(line.slice(0, at));
}

/** "Do not update the changelog" has the words of the line that asks for it. */
function negates(said: RegExp | undefined, line: string): boolean {
  const at = said ? line.search(said) : -1;
  return at > 0 && ENDS_IN_BAN.test(line.slice(0, at).replaceAll("*", ""));
}

/** A line that keeps one document up to date says nothing of another. */
function isAboutOtherFiles(line: string, detail: FindingDetail): boolean {
  const named = line.match(DOCUMENT) ?? [];
  const own = [detail.files ?? []].flat().map(String);
  const isMeant = (path: string): boolean =>
    own.length > 0 ? own.some((one) => one.endsWith(path)) : !isInstructionFile(path);
  return named.length > 0 && !named.some(isMeant);
}

/** Recognises a line that asks for the opposite of an item's rule. */
export function opposesRule(detail: FindingDetail): (line: string) => boolean {
  const { said, opposed, files, isOnlyWay } = knownLinesOf(detail);
  const banned = detail.step ? undefined : bannedIn(String(detail.correction ?? ""));
  const callsBanned = (line: string): boolean =>
    spansIn(line).some((span) => span.split(" ")[0] === banned && !limitedCommands(line).includes(span));
  return (line) =>
    opposed?.test(line) === true ||
    callsBanned(line) ||
    (!isOnlyWay && negates(said, line) && !(files && isAboutOtherFiles(line, detail)));
}

/** Recognises a line that asks for what an item's rule does. */
export function saysRule(rule: string, detail: FindingDetail): (line: string) => boolean {
  const { said, isOnlyWay, files } = knownLinesOf(detail);
  if (said && isOnlyWay) return (line) => said.test(line) || line.includes(rule);
  const isKnown = (line: string): boolean =>
    (detail.step === "update-the-docs" && asksForDocs(line)) ||
    (said?.test(line) === true && !negates(said, line) && !(files && isAboutOtherFiles(line, detail)));
  const compare = compareWithRule(rule);
  const wrong = detail.kind === "formatting" ? "" : String(detail.command ?? "");
  const right = String(detail.workedInstead ?? "");
  const dropped = wrong.split(" ").filter((word) => !right.split(" ").includes(word));
  // A line about one of two commands says nothing of what sets them apart.
  const tellsApart = (line: string): boolean =>
    dropped.length > 0 ? dropped.some((word) => mentions(line, word)) : line.includes(right);
  return (line) => isKnown(line) || ((!wrong || !right || tellsApart(line)) && compare(line) === "same");
}
