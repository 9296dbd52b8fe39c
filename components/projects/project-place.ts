import type { ProjectSummary } from "@/lib/projects/project-summary";

/** What tells two projects of one name apart. */
export function placeOf({
  remote,
  paths,
}: Pick<ProjectSummary, "paths"> & { remote?: string | null }): string {
  return remote ?? paths[0] ?? "No folder recorded";
}
