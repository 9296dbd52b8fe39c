import { Braces } from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { load } from "@/app/_doors/page";
import { AgentsTabs } from "@/components/agents/agents-tabs";
import { ServiceDialog } from "@/components/operations/service-dialog";
import { ShippedAgentButton } from "@/components/runs/shipped-agent-button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { ROW_LINK, Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { listServices } from "@/lib/operations/list-services";

export const metadata: Metadata = { title: "API operations" };

export default async function ServicesPage(): Promise<ReactNode> {
  const { services, agent } = await load(listServices, {});
  const actions = (
    <>
      <ShippedAgentButton agent={agent} />
      <ServiceDialog />
    </>
  );
  return (
    <Page title="Agents" tabs={<AgentsTabs />} actions={actions}>
      {services.length === 0 ? (
        <EmptyState icon={Braces} title="Design an API, one operation at a time">
          Create a service from a Prisma schema and your requirements. An agent designs each endpoint, code
          checks the design, and the result exports as OpenAPI 3.1.
        </EmptyState>
      ) : (
        <Card flush>
          <Table>
            <thead>
              <tr>
                <Th>Service</Th>
                <Th className="max-sm:hidden">Prefix</Th>
                <Th numeric>Operations</Th>
                <Th numeric>Edited</Th>
              </tr>
            </thead>
            <tbody>
              {services.map(({ id, name, prefix, operationCount, updatedAt }) => (
                <Tr key={id}>
                  <Td className="wrap-anywhere">
                    <Link href={`/agents/operations/${id}`} className={ROW_LINK}>
                      {name}
                    </Link>
                  </Td>
                  <Td className="text-xs text-muted max-sm:hidden">
                    {prefix ? <code>{prefix}</code> : "From the tables"}
                  </Td>
                  <Td numeric>{operationCount}</Td>
                  <Td numeric className="text-muted">
                    <Time at={updatedAt} />
                  </Td>
                </Tr>
              ))}
            </tbody>
          </Table>
        </Card>
      )}
    </Page>
  );
}
