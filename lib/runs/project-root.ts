import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { can } from "@/lib/auth/actor";
import type { Context } from "@/lib/auth/verb";
import { projectFolders } from "@/lib/projects/project-folders";
import { resolveProject } from "@/lib/projects/resolve-project";

export type ProjectRoot = { root: string } | { root: null; reason: string };

function holdsHome(folder: string): boolean {
  const home = fs.existsSync(os.homedir()) ? fs.realpathSync(os.homedir()) : os.homedir();
  return path.join(home, path.sep).startsWith(path.join(folder, path.sep));
}

/** The checkout whose files a run may read, or why there is none. */
export async function findProjectRoot(
  { db, actor }: Context,
  projectId: string | null,
): Promise<ProjectRoot> {
  if (!can(actor, "machine:access")) return { root: null, reason: "A team server has no checkout." };
  if (projectId === null) return { root: null, reason: "No project was chosen." };
  const project = await resolveProject(db, projectId);
  const folder = (await projectFolders(db, project.id)).find(({ exists }) => exists);
  if (!folder) return { root: null, reason: `${project.name} has no folder on this machine.` };
  const root = fs.realpathSync(folder.path);
  // A session begun in the home folder makes it a project, but everything a person owns is no checkout.
  return holdsHome(root)
    ? { root: null, reason: `${project.name} is your whole home folder, not a checkout.` }
    : { root };
}
