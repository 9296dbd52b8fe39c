import { Plus } from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { load, pageContext } from "@/app/_doors/page";
import { AgentsTabs } from "@/components/agents/agents-tabs";
import { AddDocumentButton } from "@/components/research/add-document";
import { ResearchAgentList } from "@/components/research/research-agent-list";
import { ResearchChat } from "@/components/research/research-chat";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Page } from "@/components/ui/page";
import { can } from "@/lib/auth/actor";
import { plural } from "@/lib/core/format";
import { getResearchSetup } from "@/lib/research/research-agents";

export const metadata: Metadata = { title: "Research" };

export default async function ResearchPage(): Promise<ReactNode> {
  const { actor } = await pageContext();
  const setup = await load(getResearchSetup, {});
  return (
    <Page title="Agents" tabs={<AgentsTabs />}>
      <div className="grid items-start gap-6 lg:grid-cols-[1fr_20rem]">
        <ResearchChat {...setup} />
        <div className="min-w-0 space-y-4">
          <Card title="Documents">
            <div className="flex items-center justify-between gap-2">
              <Link href="/agents/research/documents" className="link">
                {plural(setup.documentCount, "document")}
              </Link>
              <AddDocumentButton size="sm" />
            </div>
          </Card>
          <Card
            flush
            title="Research agents"
            actions={
              can(actor, "library:write") && (
                <ButtonLink size="sm" icon={Plus} href="/agents?new=jaspers">
                  New
                </ButtonLink>
              )
            }
          >
            <ResearchAgentList agents={setup.agents} />
          </Card>
        </div>
      </div>
    </Page>
  );
}
