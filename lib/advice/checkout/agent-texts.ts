import fs from "node:fs";
import path from "node:path";
import type { Tx } from "@/lib/platform/db/client";
import { isTeamServer } from "@/lib/platform/os/mode";
import { GitError, gitBytes, gitOutput } from "@/lib/repository/git/run-git";
import { filesBelow, readInside, readWorkingFiles } from "@/lib/repository/rules/history/read-checkout";
import { loadedFiles, type Snapshot } from "@/lib/repository/rules/text/loaded-files";
import { projectCheckout } from "@/lib/sessions/projects/project-checkout";

const HELPER_FOLDERS = [".claude/agents", ".claude/commands", ".claude/skills", ".agents/skills"];
const MARKDOWN_LINK = /\]\((?:\.\/)?([\w.][\w./-]*\.md)\)/g;
const MAX_FILES = 200;

export interface AgentText {
  path: string;
  text: string;
}

/** What a project's checkout tells its agents now. */
export interface AgentTexts {
  folder: string;
  instructions: Snapshot;
  /** Subagents, commands and skills. */
  helpers: AgentText[];
  /** Documents that the instructions link to, which no client loads by itself. */
  linked: AgentText[];
}

/** macOS and Windows find `claude.md` under its usual name, so teams commit it in any case. */
function otherSpellings(folder: string): string[] {
  return ["", ".claude"].flatMap((below) => {
    const place = path.join(folder, below);
    const names = fs.statSync(place, { throwIfNoEntry: false })?.isDirectory() ? fs.readdirSync(place) : [];
    return names.flatMap((name) => (/^[Cc]laude\.md$/.test(name) ? path.posix.join(below, name) : []));
  });
}

/** Those of these files that the checkout has. */
export function readAll({ folder }: Pick<AgentTexts, "folder">, paths: string[]): AgentText[] {
  return [...new Set(paths)].slice(0, MAX_FILES).flatMap((one) => {
    const file = readInside(folder, one);
    return file ? [{ path: file.realPath, text: file.text }] : [];
  });
}

export function readAgentTexts(folder: string): AgentTexts {
  const files = Object.entries(readWorkingFiles(folder, otherSpellings(folder)));
  const instructions = new Map(files.map(([name, { text, linkTo }]) => [name, { text, linkTo }]));
  const helpers = HELPER_FOLDERS.flatMap((below) => filesBelow(folder, below)).filter((one) =>
    one.includes("/skills/") ? one.endsWith("/SKILL.md") : one.endsWith(".md"),
  );
  const links = files.flatMap(([name, { text }]) =>
    [...text.matchAll(MARKDOWN_LINK)].map(([, link = ""]) => path.posix.join(path.posix.dirname(name), link)),
  );
  const linked = readAll(
    { folder },
    links.filter((one) => !instructions.has(one)),
  );
  return { folder, instructions, helpers: readAll({ folder }, helpers.sort()), linked };
}

/** Null where the project has no checkout. A team server never reads its own disk for a member's project. */
export async function loadAgentTexts(db: Tx, projectId: string): Promise<AgentTexts | null> {
  const folder = isTeamServer() ? null : await projectCheckout(db, projectId);
  return folder ? readAgentTexts(folder) : null;
}

/** The instructions that every session of this client starts with. */
export function loadedBy({ instructions }: AgentTexts, source: string): AgentText[] {
  return loadedFiles(instructions, { source }).filter(({ within }) => !within);
}

/** The files of a command or skill, by the name that starts it. */
export const helpersNamed = (files: AgentText[], name: string): AgentText[] =>
  files.filter((file) => file.path.replace(/(?:\/SKILL)?\.md$/, "").endsWith(`/${name}`));

export const existsIn = ({ folder }: AgentTexts, relative: string): boolean =>
  fs.existsSync(path.join(folder, relative));

/** Whether history shows that the line was committed after that moment. */
export async function wasAddedAfter(
  { folder }: AgentTexts,
  line: AgentText,
  moment: string,
): Promise<boolean> {
  const checkout = { folder };
  const holds = async (commit: string): Promise<boolean> => {
    const blob = await gitBytes(checkout, "cat-file", ["--batch"], [`${commit}:${line.path}`]);
    return blob.toString().includes(line.text);
  };
  try {
    const [then] = await gitOutput(checkout, "rev-list", [
      "-1",
      "--first-parent",
      `--before=${moment}`,
      "HEAD",
    ]);
    return then !== undefined && !(await holds(then)) && (await holds("HEAD"));
  } catch (error) {
    if (error instanceof GitError) return false;
    throw error;
  }
}
