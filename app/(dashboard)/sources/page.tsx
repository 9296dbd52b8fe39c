import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load } from "@/app/_doors/page";
import { AddDemoButton, RemoveDemoButton } from "@/components/sources/demo";
import { ImportButton } from "@/components/sources/import-button";
import { ImportStatus } from "@/components/sources/import-progress";
import { LogDrop } from "@/components/sources/log-drop";
import { LogProblems } from "@/components/sources/log-problems";
import { SourceTable } from "@/components/sources/source-table";
import { Card } from "@/components/ui/card";
import { Page } from "@/components/ui/page";
import { getSourceStatus } from "@/lib/ingest/get-source-status";

export const metadata: Metadata = { title: "Sources" };

export default async function SourcesPage(): Promise<ReactNode> {
  const report = await load(getSourceStatus, {});
  const actions = (
    <>
      {report.hasDemo ? <RemoveDemoButton /> : <AddDemoButton />}
      <ImportButton />
    </>
  );
  return (
    <Page
      title="Sources"
      description="Debrief only reads these logs, and keeps their sessions after a client deletes them."
      width="narrow"
      actions={actions}
    >
      <ImportStatus className="rounded-lg border p-4" />
      <LogDrop />
      <LogProblems report={report} />
      <Card flush>
        <SourceTable sources={report.sources} />
      </Card>
    </Page>
  );
}
