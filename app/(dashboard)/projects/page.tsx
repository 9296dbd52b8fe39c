import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load } from "@/app/_doors/page";
import { MergeSuggestions } from "@/components/projects/merge-suggestions";
import { ProjectTable } from "@/components/projects/project-table";
import { NoSessions } from "@/components/sessions/no-sessions";
import { Page } from "@/components/ui/page";
import { suggestMerges } from "@/lib/projects/suggest-merges";

export const metadata: Metadata = { title: "Projects" };

export default async function ProjectsPage(): Promise<ReactNode> {
  const { projects, suggestions } = await load(suggestMerges, {});
  return (
    <Page title="Projects">
      {projects.length === 0 ? <NoSessions title="No projects yet" /> : <ProjectTable projects={projects} />}
      <MergeSuggestions suggestions={suggestions} />
    </Page>
  );
}
