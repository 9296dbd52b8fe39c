import { Braces, Download } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load, type PageProps } from "@/app/_doors/page";
import { DeleteServiceButton } from "@/components/operations/delete-service-button";
import { DesignForm } from "@/components/operations/design-form";
import { OperationRow } from "@/components/operations/operation-row";
import { ServiceDialog } from "@/components/operations/service-dialog";
import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { plural } from "@/lib/core/format";
import { getService } from "@/lib/operations/get-service";

export const metadata: Metadata = { title: "API operations" };

export default async function ServicePage({ params }: PageProps<{ id: string }>): Promise<ReactNode> {
  const { designs, tableCount, lastRun, modelBlocked, ...service } = await load(getService, await params);
  const { id, name, version, documents } = service;
  const exportLink = designs.length > 0 && (
    <a href={`/api/services/${id}/openapi`} download className={buttonClass()}>
      <Download />
      Export OpenAPI
    </a>
  );
  return (
    <Page
      title={name}
      parents={[{ label: "Operations", href: "/agents/operations" }]}
      description={`Version ${version} · ${plural(tableCount, "model")} · ${plural(documents.length, "requirement document")}`}
      width="narrow"
      actions={
        <>
          <ServiceDialog service={service} />
          <DeleteServiceButton id={id} name={name} />
        </>
      }
    >
      <DesignForm serviceId={id} lastRun={lastRun} modelBlocked={modelBlocked} />
      <Card title="Operations" actions={exportLink} flush>
        {designs.length === 0 ? (
          <EmptyState icon={Braces} title="No operations yet">
            Each endpoint that you design appears here.
          </EmptyState>
        ) : (
          <ul aria-label="Operations" className="divide-y">
            {designs.map((design) => (
              <li key={design.id}>
                <OperationRow serviceId={id} design={design} />
              </li>
            ))}
          </ul>
        )}
      </Card>
    </Page>
  );
}
