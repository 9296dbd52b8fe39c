import type { ReactNode } from "react";
import type { PageProps } from "@/app/_doors/page";
import { SessionList } from "@/components/sessions/session-list";
import { loadProject } from "../load-project";

export default async function ProjectSessionsPage({ params }: PageProps<{ id: string }>): Promise<ReactNode> {
  const { id } = await loadProject((await params).id);
  return <SessionList projectId={id} />;
}
