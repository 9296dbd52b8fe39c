import fs from "node:fs/promises";
import path from "node:path";
import { DebriefError, systemCodeOf } from "@/lib/core/errors";
import { dataFolder } from "@/lib/system/folders";
import { runProcess } from "@/lib/system/run-process";

const GIT_TIMEOUT_MS = 120_000;
/** Set when Debrief is started from a git hook, they would point every command at that repository. */
const REPOSITORY_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR)$/;

export const worktreeFolder = (runId: string): string => path.join(dataFolder(), "worktrees", runId);

export function environmentFor(folder: string): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name));
  return { ...Object.fromEntries(inherited), NODE_ENV: process.env.NODE_ENV, PWD: folder };
}

async function git(cwd: string, ...args: string[]): Promise<string> {
  const options = { cwd, env: environmentFor(cwd), timeoutMs: GIT_TIMEOUT_MS };
  const { exitCode, stdout, stderr } = await runProcess("git", args, options).catch((error: unknown) => {
    if (systemCodeOf(error) !== "ENOENT") throw error;
    throw new DebriefError("failed", `git cannot be started in ${cwd}; check that both exist.`);
  });
  if (exitCode === 0) return stdout;
  throw new DebriefError("failed", `git ${args[0]} failed in ${cwd}: ${stderr.trim().split("\n").at(-1)}`);
}

export async function headCommit(root: string): Promise<string> {
  try {
    return (await git(root, "rev-parse", "--verify", "HEAD")).trim();
  } catch (cause) {
    const message = `${root} is not a git repository with a commit, so there is no worktree to work in; draft a fix instead.`;
    throw new DebriefError("invalid", message, { cause });
  }
}

/** Detached, so that it leaves no branch behind. */
export async function addWorktree(root: string, folder: string, commit: string): Promise<void> {
  await fs.mkdir(path.dirname(folder), { recursive: true });
  await git(root, "worktree", "add", "--detach", folder, commit);
}

/** Everything that differs from `commit`, new files and the agent's own commits included. */
export async function worktreeDiff(folder: string, commit: string): Promise<string> {
  await git(folder, "add", "--all");
  const plain = [
    "--binary",
    "--no-color",
    "--no-ext-diff",
    "--no-textconv",
    "--src-prefix=a/",
    "--dst-prefix=b/",
  ];
  return git(folder, "diff", "--cached", ...plain, commit, "--");
}

export async function removeWorktree(root: string, folder: string): Promise<void> {
  // The repository may be gone, or may never have got the worktree; the folder goes either way.
  await git(root, "worktree", "remove", "--force", folder).catch(() => undefined);
  await fs.rm(folder, { recursive: true, force: true });
}
