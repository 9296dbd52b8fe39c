import { FileX } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load, type PageProps } from "@/app/_doors/page";
import { Workspace } from "@/components/agents/workspace";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { openAgentFile } from "@/lib/agents/open";

export const metadata: Metadata = { title: "Edit an agent file" };

export default async function EditPage({ searchParams }: PageProps): Promise<ReactNode> {
  const id = String((await searchParams).file ?? "");
  const opened = await load(openAgentFile, { id });
  if ("file" in opened) return <Workspace key={id} {...opened} />;
  return (
    <Page parents={[{ label: "Agents", href: "/agents" }]} title={id.replace(/^.*[\\/]/, "")}>
      <EmptyState
        icon={FileX}
        title="This file cannot be opened"
        action={<ButtonLink href="/agents">All agent files</ButtonLink>}
      >
        {opened.refusal}
      </EmptyState>
    </Page>
  );
}
