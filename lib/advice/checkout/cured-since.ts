// What the repository has changed since the last event of an item.
import path from "node:path";
import { noting, type Worded } from "@/lib/advice/reports/wording";
import type { FindingDetail } from "@/lib/detectors/finding";
import { code } from "@/lib/detectors/text/phrases";
import { ignoreRules } from "@/lib/platform/os/ignore-rules";
import { oneLine } from "@/lib/platform/utils/text";
import { readInside, trackedPaths } from "@/lib/repository/rules/history/read-checkout";
import type { AgentText, AgentTexts } from "./agent-texts";
import { firstLine, lineGivingCommand, placeOf } from "./find-lines";
import { changedAfter } from "./history";
import { orderedCommands } from "./ordered-commands";

/** One session's finding, and when it last happened there. */
export interface Sighting {
  detail: FindingDetail;
  at: number;
}

export const lastOf = (sightings: Sighting[]): number => Math.max(...sightings.map(({ at }) => at));

/** The moment by which more than half of them had happened. */
export function middleOf(sightings: Sighting[]): string {
  const times = sightings.map(({ at }) => at).sort((a, b) => a - b);
  return new Date(times[Math.floor(times.length / 2)] ?? 0).toISOString();
}

/** Git gives the same message for a person's own ignore list, so a path may never have been in the repository's. */
async function noLongerIgnored(worded: Worded, texts: AgentTexts, last: number): Promise<Worded> {
  const { name, targets = [] } = worded.words.detail;
  const paths = [name ?? targets].flat().map((one) => String(one).replace(/\/$/, ""));
  const isIgnored = ignoreRules((file) => readInside(texts.folder, file)?.text ?? null);
  // Of a folder, only some files may be ignored.
  const list = readInside(texts.folder, ".gitignore")?.text;
  const isListed = (one: string): boolean =>
    isIgnored(one) || isIgnored(`${one}/`) || !!list?.includes(`${one}/`);
  if (list === undefined || paths.length === 0 || paths.some(isListed)) return worded;
  const noted = noting(worded, `The checkout does not ignore ${code(paths.join(", "))} now.`);
  return (await changedAfter(texts, [".gitignore"], last))
    ? { ...noted, covered: true }
    : { ...noted, certainty: Math.min(worded.certainty, 0.4) };
}

async function hookChanged(worded: Worded, texts: AgentTexts, last: number): Promise<Worded> {
  const { hook } = worded.words.detail;
  const scripts = (await trackedPaths(texts)).filter((one) => path.posix.basename(one) === hook);
  const day = await changedAfter(texts, scripts, last);
  return day
    ? { ...noting(worded, `That hook was changed on ${day}, after the last block.`), covered: true }
    : worded;
}

async function scriptChanged(worded: Worded, texts: AgentTexts, last: number): Promise<Worded> {
  const words = [worded.words.detail.means].flat().join(" ").split(" ");
  const script = words.find((word) => /^[\w./-]+\.\w+$/.test(word) && readInside(texts.folder, word));
  const day = script && (await changedAfter(texts, [script], last));
  if (!script || !day) return worded;
  const note = `${code(script)} has been changed since, last on ${day}, so see first whether it still does that.`;
  return { ...noting(worded, note), weighs: "light" };
}

/** Most of the failing commands came from a line of instruction that the file no longer has. */
function lineRemoved(worded: Worded, texts: AgentTexts, loaded: AgentText[], sightings: Sighting[]): Worded {
  const isGone = ({ detail: { instructionFile, instructionText, command } }: Sighting): boolean => {
    const now = typeof instructionFile === "string" && readInside(texts.folder, instructionFile);
    if (!now || oneLine(now.text).includes(String(instructionText).replace(/…$/, ""))) return false;
    return !lineGivingCommand([...loaded, ...texts.helpers], String(command));
  };
  const gone = sightings.filter(isGone);
  const { instructionFile, command, kind, name } = gone[0]?.detail ?? {};
  if (gone.length * 2 <= sightings.length) return worded;
  const note = `Most of them ran ${code(String(command))} from a line of ${instructionFile} that has been removed since`;
  // A program that was missing is missing for its other uses too.
  const calls = (line: string): boolean => orderedCommands(line).some((one) => one.startsWith(`${name} `));
  const other = kind === "missing-program" && firstLine(loaded, calls);
  return other
    ? noting(worded, `${note}, but ${placeOf(other)} still calls ${code(String(name))}.`)
    : { ...noting(worded, `${note}.`), covered: true };
}

/** Says what was changed since, and marks the item as covered or lowers it. */
export async function withCures(
  worded: Worded,
  texts: AgentTexts,
  loaded: AgentText[],
  sightings: Sighting[],
): Promise<Worded> {
  const { detector, detail } = worded.words;
  const last = lastOf(sightings);
  if (detail.kind === "ignored" || detail.kind === "ignored-files")
    return noLongerIgnored(worded, texts, last);
  if (detail.kind === "accidental-publish") return scriptChanged(worded, texts, last);
  if (detector === "hook-block" && detail.hook) return hookChanged(worded, texts, last);
  return detector === "recurring-failure" ? lineRemoved(worded, texts, loaded, sightings) : worded;
}
