import { scriptCommand } from "@/lib/advice/checkout/wider-commands";
import { ASKS_BEFORE_COMMIT } from "@/lib/detectors/text/steps/branches";
import { code, listed } from "@/lib/detectors/text/phrases";
import { readInside, trackedPaths } from "@/lib/repository/rules/history/read-checkout";
import { tasksIn } from "@/lib/repository/rules/text/tasks";
import { findLine } from "../find-rule";
import { git } from "../git";
import type { SeenFile } from "../instruction-files";
import { sectionsOf } from "@/lib/advice/checkout/sections";
import { type RequiredChecks, requiredChecks } from "./required-checks";
import { teamInstructions } from "./rule";
import type { Workspace } from "./template";

/** What a drafted skill or command takes from the checkout, so that it agrees with it. */
export interface ProjectTerms {
  required?: RequiredChecks;
  /** Where the checks are listed, or some of them, as it follows "the checks that cover the change". */
  knownChecks?: string;
  /** The instructions have the agent ask before it commits or pushes. */
  asksFirst: boolean;
  /** The default branch, as a sentence names it. */
  branch: string;
}

async function defaultBranchOf({ root }: Workspace): Promise<string | undefined> {
  const head = root && (await git(root, ["symbolic-ref", "refs/remotes/origin/HEAD"]).catch(() => ""));
  return /^refs\/remotes\/origin\/([\w./-]+)/.exec(head ?? "")?.[1];
}

const TEST_RUN = /(?:^|`)[a-z][\w./-]* (?:run )?test\b|\bpytest\b/m;
const CHECK_SCRIPTS = ["lint", "typecheck", "test"];

/** The section is named, and its commands are not copied, since it may say in which folder each is run. */
function listedChecks(files: SeenFile[]): string | undefined {
  for (const { path, text } of files) {
    const lines = text.split("\n");
    const section = sectionsOf(lines).find(
      ({ title, start, end }) =>
        /\b(?:commands|test(?:s|ing)?)\b/i.test(title) && TEST_RUN.test(lines.slice(start, end).join("\n")),
    );
    if (section) return `from “${section.title}” in ${code(path)}`;
  }
  return undefined;
}

async function checkScripts({ root }: Workspace): Promise<string | undefined> {
  const manifest = root === null ? null : readInside(root, "package.json");
  if (root === null || !manifest) return undefined;
  const names = tasksIn("package.json", manifest.text).map(({ name }) => name);
  const tracked = await trackedPaths({ folder: root });
  const scripts = CHECK_SCRIPTS.filter((name) => names.includes(name));
  return scripts.length > 0
    ? `such as ${listed(scripts.map((name) => code(scriptCommand(name, (file) => tracked.includes(file)))))}`
    : undefined;
}

const RECENT_COMMITS = 40;

/** Whether pull requests land as one new commit each, which their host marks with their number. */
export async function squashes({ root }: Workspace): Promise<boolean> {
  const options = ["log", "--first-parent", "--no-show-signature", `-${RECENT_COMMITS}`, "--format=%s"];
  const log = root === null ? "" : await git(root, options).catch(() => "");
  const subjects = log.trim().split("\n");
  return subjects.filter((subject) => /\([#!]\d+\)$/.test(subject)).length > subjects.length / 4;
}

export async function projectTerms(workspace: Workspace): Promise<ProjectTerms> {
  const files = await teamInstructions(workspace);
  const branch = await defaultBranchOf(workspace);
  return {
    required: requiredChecks(files),
    knownChecks: listedChecks(files) ?? (await checkScripts(workspace)),
    asksFirst: findLine(files, (line) => ASKS_BEFORE_COMMIT.test(line)) !== null,
    branch: branch ? code(branch) : "the default branch",
  };
}
