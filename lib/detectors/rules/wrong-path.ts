import {
  addRule,
  type Detector,
  type Observation,
  type Pattern,
  type Wording,
} from "@/lib/detectors/detector";
import { ABSENT_KIND, absentKinds, wordAbsentKind } from "@/lib/detectors/failures/absent-kind";
import { tellOrigin, withOrigins } from "@/lib/detectors/failures/origin";
import type { FindingEvidence } from "@/lib/detectors/finding";
import { cite, citeAround, wastedCalls } from "@/lib/detectors/session/evidence";
import { instructionGiving, instructionPlace } from "@/lib/detectors/session/instructions";
import { type Call, carriedOut, type SessionView, succeeded } from "@/lib/detectors/session/view";
import { commonValues, commonest, facts, shareWith } from "@/lib/detectors/text/details";
import { baseName, isAbsolute, isSourceFile } from "@/lib/detectors/text/paths";
import { code, listed } from "@/lib/detectors/text/phrases";
import { groupBy } from "@/lib/platform/utils/collections";

const LOOK_AHEAD = 12;
const MIN_GUESSES = 3;
/** An instruction that names one of these is right once the project is built. */
export const BUILT = /(?:^|\/)(?:target|dist|build|out|node_modules|\.next|\.venv)\//;
/** Such a name says nothing of what was looked for. */
const IN_EVERY_PACKAGE = /^(?:src|lib|tests?|(?:index|mod|lib|__init__)\.\w+)$/;
const stemOf = (path: string): string =>
  baseName(path)
    .replace(/(?<=.)\.\w+$/, "")
    .toLowerCase();
const folderOf = (path: string): string => path.slice(0, -baseName(path).length);

/** The same name in another folder, or the same place with another extension or grown into a folder. */
function isMeant(path: string, other: string): boolean {
  if (other === path || isAbsolute(other)) return false;
  const parentOf = (one: string): string => baseName(folderOf(one).slice(0, -1));
  if (baseName(other) === baseName(path))
    return !IN_EVERY_PACKAGE.test(baseName(path)) || !parentOf(path) || parentOf(other) === parentOf(path);
  const place = folderOf(path) + stemOf(path);
  return (
    folderOf(other) + stemOf(other) === place ||
    (folderOf(other) === `${place}/` && baseName(path).includes("."))
  );
}

/** A path and the folders above it, outermost first. */
function prefixesOf(path: string): string[] {
  const parts = path.split("/");
  return parts.map((_, index) => parts.slice(0, index + 1).join("/"));
}

/** Logs do not list the disk, so a folder counts as missing only where the session shows it. */
function firstMissingPart(
  path: string,
  worked: string | undefined,
  existing: Set<string>,
  missing: Set<string>,
): string {
  for (const prefix of prefixesOf(path)) {
    if (existing.has(prefix)) continue;
    if (worked || missing.has(prefix)) return prefix;
  }
  return path;
}

/** A search's subject is its pattern, and a long command may name the path late. */
function citePath(call: Call | undefined, path = ""): FindingEvidence[] {
  if (!call) return [];
  const { subject, input, path: given } = call.event;
  const name = baseName(path);
  const texts = given && given !== subject ? [input, subject] : [subject];
  const text = texts.find((one) => one.includes(name)) ?? subject;
  return citeAround(call, given && text.includes(given) ? given : text, name);
}

function detect(session: SessionView): Observation[] {
  const missingOf = ({ problem }: Call): string[] => (problem?.kind === "missing-path" ? [problem.path] : []);
  const missing = new Set(session.calls.flatMap(missingOf));
  if (missing.size === 0) return [];
  const seen = new Set(session.calls.filter(carriedOut).flatMap(({ reads, edits }) => [...reads, ...edits]));
  const existing = new Set([...seen].flatMap(prefixesOf));

  return session.threads.flatMap(({ calls }) =>
    calls.flatMap((call, position): Observation[] => {
      if (call.problem?.kind !== "missing-path") return [];
      const { path, line } = call.problem;
      // Found at another time, it was about to be made or was looked for from the wrong folder.
      if (isAbsolute(path) || path === "." || existing.has(path)) return [];
      // Agents look for these in every repository.
      if (/^(?:AGENTS|CLAUDE|GEMINI)\.md$/.test(baseName(path))) return [];
      if (/\|\||2>\s*\/dev\/null/.test(call.event.subject)) return [];

      const later = calls.slice(position + 1, position + 1 + LOOK_AHEAD).filter(succeeded);
      const recovery = later.find(({ reads }) => reads.some((other) => isMeant(path, other)));
      const worked = recovery?.reads.find((other) => isMeant(path, other));
      // Listing one file asks whether it is there.
      if (!worked && /^(?:ls|stat)$/.test(call.main[0]?.program ?? "") && baseName(path).includes("."))
        return [];
      const part = firstMissingPart(path, worked, existing, missing);
      const instruction = BUILT.test(path)
        ? {}
        : instructionGiving(session, part.includes("/") ? part : path);
      return [
        {
          key: part,
          evidence: [
            ...(call.event.action === "shell" ? cite(call, line) : citePath(call, path)),
            ...citePath(recovery, worked),
          ],
          charges: wastedCalls([call]),
          severity: instruction.instructionFile ? "medium" : "low",
          candidate: !worked && !instruction.instructionFile,
          detail: facts({ path, missingPart: part, workedInstead: worked, ...instruction }),
        },
      ];
    }),
  );
}

/** Null unless the paths are different guesses, most of which the agent then found elsewhere. */
function wordGuesses(pattern: Pattern): Wording | null {
  const { details } = pattern;
  const paths = commonValues(details, "missingPart", 5);
  const found = commonValues(details, "workedInstead", 4);
  const folder = folderOf(paths[0] ?? "");
  const isFound = shareWith(details, "workedInstead") >= 0.5;
  if (paths.length < MIN_GUESSES || !isFound || !paths.every((path) => folderOf(path) === folder))
    return null;
  const examples = listed(found.map((path) => code(path, 200)));
  const place = found.every((path) => path.startsWith(folder) && folderOf(path) !== folder)
    ? `Source files are in subfolders of ${code(folder)}, such as ${examples}.`
    : `List ${code(folder)} rather than guessing the names of its files.`;
  return {
    title: `Tell the agent how ${code(folder, 50)} is laid out`,
    seen: `the agent guessed at files in ${code(folder)} that are not there, such as ${listed(paths.slice(0, 2).map((path) => code(path)))}`,
    impact: `Each miss costs a request and a search, which then found ${examples}.`,
    ...addRule(pattern, place),
    weighs: "light",
    detail: { kind: "layout", paths },
  };
}

function wordWrongPath(pattern: Pattern): Wording {
  const { details } = pattern;
  const guesses = instructionPlace(details) ? null : wordGuesses(pattern);
  if (guesses) return guesses;
  const missingPart = commonest(details, "missingPart");
  // An item may hold other misses too, and its example must be of the part that it names.
  const below = details.filter((detail) => String(detail.path).startsWith(missingPart));
  const worked = commonest(below, "workedInstead");
  const path = commonest(worked ? below.filter((detail) => detail.workedInstead === worked) : below, "path");
  const paths = commonValues(details, "path", 5);
  const instruction = instructionPlace(details);
  const isFolder = missingPart !== path;
  // Nobody guesses the same deep path again and again: some file gives it.
  const isGiven = details.length >= 3 && /\/.*\.\w+$/.test(missingPart);
  const found = worked ? `It then found ${code(worked)}.` : "Each miss costs a request and a search.";
  const fix = instruction
    ? {
        action: `Correct ${instruction.place}, which gives ${code(String(instruction.detail.instructionText).includes(path) ? path : missingPart)}${worked ? `: the file is at ${code(worked)}` : ", or delete it"}.`,
      }
    : addRule(
        pattern,
        worked
          ? isFolder && paths.length > 1
            ? `There is no ${code(missingPart)}; ${code(baseName(path))}, for one, is at ${code(worked)}.`
            : `There is no ${code(path)}; it is at ${code(worked)}.`
          : `There is no ${code(missingPart)} in this repository.`,
      );
  return {
    title:
      worked && !(isFolder && (instruction || paths.length > 1))
        ? `Point the agent to ${code(worked, 60)}`
        : `Stop the agent looking for ${code(missingPart, 50)}`,
    seen:
      paths.length > 1 && !isFolder
        ? `the agent looked for files that are not there, such as ${code(path)}`
        : paths.length > 1
          ? `the agent looked under ${code(missingPart)} for files that are not there, such as ${code(path)}`
          : `the agent looked for ${code(path)}, which does not exist`,
    impact: instruction ? `${found} The wrong path comes from ${instruction.place}.` : found,
    ...fix,
    ...(isGiven &&
      !worked &&
      !instruction && {
        action: `Search the agent files, skills and memory notes for ${code(baseName(missingPart))}, and correct or delete the line that names it.`,
      }),
    // A line about one path does nothing for sessions that missed others.
    certainty: instruction || ((worked || isGiven) && below.length * 2 >= details.length) ? undefined : 0.45,
    detail: facts({ path, paths, missingPart, workedInstead: worked, ...instruction?.detail }),
  };
}

export const wrongPath: Detector = {
  id: "wrong-path",
  label: "Wrong path",
  description: "The agent reads, searches or lists a path that does not exist.",
  category: "context",
  version: 10,
  exposure: "read",
  needs: "results",
  certainty: 0.85,
  ease: 1,
  detect: (session) => withOrigins(session, [...detect(session), ...session.threads.flatMap(absentKinds)]),
  /** A path joins the missing folder that another session found above it. */
  cluster(keys) {
    const all = new Set(keys);
    const guesses = groupBy(keys.filter(isSourceFile), (key) => folderOf(key) || undefined);
    return [
      ...groupBy(keys, (key) => prefixesOf(key).find((prefix) => all.has(prefix))).values(),
      // Several wrong guesses in one folder have one cause: the agent does not know how it is laid out.
      ...[...guesses.values()].filter((same) => same.length >= MIN_GUESSES),
    ];
  },
  advise: (pattern) => {
    const isOfKind = commonest(pattern.details, "kind") === ABSENT_KIND;
    const wording = isOfKind ? wordAbsentKind(pattern) : wordWrongPath(pattern);
    return wording && tellOrigin(wording, pattern);
  },
};
