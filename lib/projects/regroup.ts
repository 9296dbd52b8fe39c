import os from "node:os";
import { LOCAL_ACTOR } from "@/lib/auth/actor";
import { column, type Flag, type Sql, updateRow } from "@/lib/db/sql";
import { markStale } from "@/lib/sessions/stale";
import { sha256 } from "@/lib/system/ids";
import type { FolderFacts } from "./folder-knowledge";
import { FolderIdentities } from "./identify";
import { pathKey } from "./paths";

interface Assignment {
  identityId: string;
  identityName: string;
  identityRemote: string | null;
  root: string | null;
}

interface FolderRow extends FolderFacts, Assignment {
  id: string;
  ownerId: string;
  isDemo: Flag;
  pinnedProjectId: string | null;
  projectId: string;
}

interface ProjectRow {
  id: string;
  name: string;
  mergedIntoId: string | null;
  mergedByHand: Flag;
  namedByHand: Flag;
}

type Assigned = { folder: FolderRow; next: Assignment };

const scopeOf = ({ ownerId, isDemo }: FolderRow): string => (isDemo ? "demo" : `owner ${ownerId}`);

function assign(folders: FolderRow[]): Assigned[] {
  const spellings = new Map<string, Omit<Assignment, "root">>();
  return [...new Set(folders.map(scopeOf))].flatMap((scope) => {
    const own = folders.filter((folder) => scopeOf(folder) === scope);
    const identities = new FolderIdentities(
      own,
      own[0]?.ownerId === LOCAL_ACTOR.id ? os.homedir() : undefined,
    );
    return own.map((folder) => {
      const { key, name, remote } = identities.identityOf(folder);
      // A remote is the same repository for everyone; a path is only one person's.
      const identityId = sha256(remote && !folder.isDemo ? key : `${scope}\n${key}`).slice(0, 12);
      const spelling = spellings.get(identityId) ?? {
        identityId,
        identityName: name,
        identityRemote: remote,
      };
      spellings.set(identityId, spelling);
      return { folder, next: { ...spelling, root: identities.rootOf(folder) } };
    });
  });
}

/** A project's row is made when it first gets a session. */
export function ensureProject(sql: Sql, folderId: string): Promise<void> {
  return sql.run(
    `INSERT INTO Project (id, name, remote, isDemo, createdAt)
     SELECT projectId, identityName, identityRemote, isDemo, ? FROM Folder WHERE id = ? ON CONFLICT DO NOTHING`,
    new Date(),
    folderId,
  );
}

/** A project whose folders all turned out to be another's becomes its alias, and stops being one if they return. */
async function followIdentities(
  sql: Sql,
  assigned: Assigned[],
  projects: Map<string, ProjectRow>,
): Promise<void> {
  const current = new Set(assigned.map(({ next }) => next.identityId));
  const setAlias = (project: ProjectRow, mergedIntoId: string | null): Promise<void> =>
    updateRow(sql, "Project", Object.assign(project, { mergedIntoId }).id, { mergedIntoId });

  for (const project of projects.values())
    if (project.mergedIntoId && !project.mergedByHand && current.has(project.id))
      await setAlias(project, null);

  for (const { folder, next } of assigned) {
    const old = projects.get(folder.identityId);
    if (!old || old.mergedIntoId || current.has(old.id)) continue;
    if (endOfMerges(projects, next.identityId) === old.id) continue;
    await sql.run(
      `INSERT INTO Project (id, name, remote, isDemo, createdAt) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
      ...[next.identityId, next.identityName, next.identityRemote, Boolean(folder.isDemo), new Date()],
    );
    if (old.namedByHand)
      await sql.run(
        "UPDATE Project SET name = ?, namedByHand = TRUE WHERE id = ? AND NOT namedByHand",
        old.name,
        next.identityId,
      );
    await setAlias(old, next.identityId);
  }
}

function endOfMerges(projects: Map<string, ProjectRow>, start: string): string {
  let id = start;
  for (let step = 0; step < projects.size; step++) {
    const into = projects.get(id)?.mergedIntoId;
    if (!into) break;
    id = into;
  }
  return id;
}

async function moveSessions(
  sql: Sql,
  folderId: string,
  sessionIds: string[],
  projectId: string,
): Promise<void> {
  await ensureProject(sql, folderId);
  await sql.run(
    "UPDATE Session SET projectId = ?, changedAt = ? WHERE folderId = ?",
    projectId,
    new Date(),
    folderId,
  );
  await sql.run("UPDATE UsageSlice SET projectId = ? WHERE sessionId IN ?", projectId, sessionIds);
}

/** Findings name paths relative to the root. A session that is being computed has parts, but no row yet. */
async function queueSessionsIn(sql: Sql, folderIds: string[]): Promise<void> {
  if (folderIds.length > 0)
    await markStale(
      sql,
      await column<string>(sql, "SELECT sessionId FROM Part WHERE folderId IN ?", folderIds),
    );
}

/** Gives every folder, and so every session, its project. Returns the projects that gained or lost sessions. */
export async function regroup(sql: Sql): Promise<string[]> {
  const assigned = assign(await sql.all<FolderRow>("SELECT * FROM Folder ORDER BY id"));
  const rows = await sql.all<ProjectRow>(
    "SELECT id, name, mergedIntoId, mergedByHand, namedByHand FROM Project",
  );
  const projects = new Map(rows.map((project) => [project.id, project]));
  await followIdentities(sql, assigned, projects);

  const pinKey = (folder: FolderRow, path: string | null): string =>
    `${scopeOf(folder)}\n${folder.identityId}\n${pathKey(path ?? "")}`;
  const pinned = assigned.filter(({ folder }) => folder.pinnedProjectId);
  const pins = new Map(
    pinned.map(({ folder, next }) => [pinKey({ ...folder, ...next }, folder.path), folder]),
  );

  const changed = new Set<string>();
  const rerooted: string[] = [];
  for (const { folder, next } of assigned) {
    const moved = { ...folder, ...next };
    // A folder seen for the first time goes where its path, or else its checkout, was put by hand.
    const model = folder.projectId
      ? folder
      : (pins.get(pinKey(moved, folder.path)) ?? pins.get(pinKey(moved, next.root)));
    const pinnedProjectId = model?.pinnedProjectId ?? null;
    const projectId = endOfMerges(projects, pinnedProjectId ?? next.identityId);
    if (projectId === folder.projectId && JSON.stringify(moved) === JSON.stringify(folder)) continue;

    await updateRow(sql, "Folder", folder.id, { ...next, pinnedProjectId, projectId });
    if (folder.projectId && next.root !== folder.root) rerooted.push(folder.id);
    if (projectId === folder.projectId) continue;
    const sessionIds = await column<string>(sql, "SELECT id FROM Session WHERE folderId = ?", folder.id);
    if (sessionIds.length === 0) continue;
    await moveSessions(sql, folder.id, sessionIds, projectId);
    changed.add(folder.projectId).add(projectId);
  }
  await queueSessionsIn(sql, rerooted);
  return [...new Set([...changed].map((id) => endOfMerges(projects, id)))];
}
