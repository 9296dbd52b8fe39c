import type { Command } from "commander";
import type { Context } from "@/lib/auth/verb";
import { plural } from "@/lib/core/format";
import type { ProjectSummary } from "@/lib/projects/project-summary";
import { type MergeSuggestion, suggestMerges } from "@/lib/projects/suggest-merges";
import { withContext } from "../context";
import { formatTable, report } from "../output";
import { costColumn, countColumn } from "../usage-columns";

function describeList({
  projects,
  suggestions,
}: {
  projects: ProjectSummary[];
  suggestions: MergeSuggestion[];
}): string {
  if (projects.length === 0) return "There are no projects yet. Run debrief import to read your logs.";
  const table = formatTable<ProjectSummary>(projects, [
    { title: "Id", cell: ({ id }) => id },
    { title: "Name", cell: ({ name, isDemo }) => (isDemo ? `${name} (demo)` : name) },
    countColumn("Sessions", ({ sessionCount }) => sessionCount),
    costColumn,
    {
      title: "Folders",
      cell: ({ paths }) => (paths[0] ?? "") + (paths.length > 1 ? ` and ${paths.length - 1} more` : ""),
    },
  ]);
  const hints = suggestions.map(
    ({ into, other, reason }) =>
      `${other.name} may belong to ${into.name}. ${reason}\n  debrief projects merge ${into.id} ${other.id}`,
  );
  return [table, ...hints].join("\n\n");
}

function describeOne({ id, name, sessionCount, paths }: ProjectSummary): string {
  return [
    `${name} (${id}) has ${plural(sessionCount, "session")} in:`,
    ...paths.map((path) => `  ${path}`),
  ].join("\n");
}

export function register(program: Command): void {
  const command = program
    .command("projects")
    .description("list, merge, split, rename or delete projects")
    .option("--json", "print JSON");
  const answer = <Value>(
    work: (context: Context) => Promise<Value>,
    describe: (value: Value) => string,
  ): Promise<void> => withContext(async (context) => report(command.opts(), await work(context), describe));

  command.action(() => answer((context) => suggestMerges(context, {}), describeList));

  // Each change is loaded when it is called: listing needs none of import's code.
  command
    .command("merge <into> <others...>")
    .description("move the others' sessions, past and future, into one project")
    .option("--json", "print JSON")
    .action(async (into: string, others: string[]) => {
      const { mergeProjects } = await import("@/lib/projects/merge-projects");
      await answer((context) => mergeProjects(context, { into, others }), describeOne);
    });

  command
    .command("split <project> <folders...>")
    .description("move some of a project's folders to a project of their own")
    .option("--name <name>", "the new project's name")
    .option("--json", "print JSON")
    .action(async (id: string, paths: string[], { name }: { name?: string }) => {
      const { splitProject } = await import("@/lib/projects/split-project");
      await answer((context) => splitProject(context, { id, paths, name }), describeOne);
    });

  command
    .command("rename <project> <name>")
    .description("give a project another name")
    .option("--json", "print JSON")
    .action(async (id: string, name: string) => {
      const { renameProject } = await import("@/lib/projects/rename-project");
      await answer((context) => renameProject(context, { id, name }), describeOne);
    });

  command
    .command("delete <project>")
    .description("delete a project and its sessions for good; the logs stay, and are not imported again")
    .option("--json", "print JSON")
    .action(async (id: string) => {
      const { deleteProject } = await import("@/lib/projects/delete-project");
      await answer(
        (context) => deleteProject(context, { id }),
        ({ name, deletedSessions }) => `Deleted ${name} and ${plural(deletedSessions, "session")}.`,
      );
    });
}
