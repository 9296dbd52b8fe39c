import type { Metadata } from "next";
import type { ReactNode } from "react";
import { pageContext, type PageProps } from "@/app/_doors/page";
import { ProjectMenu } from "@/components/projects/project-menu";
import { placeOf } from "@/components/projects/project-place";
import { Badge } from "@/components/ui/badge";
import { LinkTabs } from "@/components/ui/link-tabs";
import { Page } from "@/components/ui/page";
import { WatchProjectButtons } from "@/components/watches/watch-project-buttons";
import { can } from "@/lib/auth/actor";
import { plural } from "@/lib/core/format";
import { loadProject } from "./load-project";

type Props = Pick<PageProps<{ id: string }>, "params">;

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await loadProject((await params).id)).name };
}

export default async function ProjectLayout({
  params,
  children,
}: Props & { children: ReactNode }): Promise<ReactNode> {
  const { id } = await params;
  const [project, { actor }] = await Promise.all([loadProject(id), pageContext()]);
  const tabs = [
    { label: "Overview", href: `/projects/${id}` },
    { label: "Sessions", href: `/projects/${id}/sessions` },
    ...(can(actor, "machine:access") ? [{ label: "Start guide", href: `/projects/${id}/start` }] : []),
  ];
  const description = (
    <span className="wrap-anywhere">
      {project.isDemo && (
        <Badge tone="accent" className="mr-1.5">
          Demo
        </Badge>
      )}
      {placeOf(project)}
      {project.paths.length > 1 && ` · ${plural(project.paths.length, "folder")}`}
    </span>
  );
  const actions = (
    <>
      <WatchProjectButtons projectId={project.id} />
      <ProjectMenu project={project} />
    </>
  );
  return (
    <Page
      title={project.name}
      parents={[{ label: "Projects", href: "/projects" }]}
      description={description}
      actions={actions}
      tabs={<LinkTabs label="Project" tabs={tabs} />}
    >
      {children}
    </Page>
  );
}
