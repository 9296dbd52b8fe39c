import { type Flag, type Sql, updateRow } from "@/lib/db/sql";
import type { Assigned } from "./assign-folders";

export interface ProjectRow {
  id: string;
  name: string;
  mergedIntoId: string | null;
  mergedByHand: Flag;
  namedByHand: Flag;
}

/** A project whose folders all turned out to be another's becomes its alias, and stops being one if they return. */
export async function followIdentities(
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

export function endOfMerges(projects: Map<string, ProjectRow>, start: string): string {
  let id = start;
  for (let step = 0; step < projects.size; step++) {
    const into = projects.get(id)?.mergedIntoId;
    if (!into) break;
    id = into;
  }
  return id;
}
