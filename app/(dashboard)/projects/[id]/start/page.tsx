import { FolderX, PackageSearch } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load, type PageProps } from "@/app/_doors/page";
import { StartMdCard } from "@/components/start-guide/start-md-card";
import { TargetList } from "@/components/start-guide/target-list";
import type { Tone } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { getStartPage } from "@/lib/start-guide/get-start-page";
import type { Action } from "@/lib/start-guide/types";

export const metadata: Metadata = { title: "Start guide" };

const ACTION_LOOKS: Record<Action, [label: string, tone: Tone]> = {
  reuse: ["Already running.", "success"],
  start: ["Ready to start.", "accent"],
  restart: ["Restart it.", "accent"],
  ask_user: ["Choose a target.", "neutral"],
};

export default async function StartGuidePage({
  params,
  searchParams,
}: PageProps<{ id: string }>): Promise<ReactNode> {
  const { id: projectId } = await params;
  const query = await searchParams;
  const [target, language] = [query.target, query.language].map((value) => [value].flat()[0] || undefined);
  const page = await load(getStartPage, { projectId, target, language });
  if ("unavailable" in page)
    return (
      <EmptyState icon={FolderX} title="No checkout to read">
        {page.unavailable} Run <code>debrief start-guide .</code> in a checkout of the project.
      </EmptyState>
    );

  const { guide } = page;
  const [label, tone] = ACTION_LOOKS[guide.action];
  return (
    <div className="space-y-5">
      {guide.candidates.length === 0 ? (
        <EmptyState icon={PackageSearch} title="Nothing runnable was found">
          No package in {guide.root} has a dev, start, serve or preview script. If another script starts the
          project, a model can find it.
        </EmptyState>
      ) : (
        <>
          <Notice tone={tone}>
            <strong className="font-semibold">{label}</strong> {guide.reason}
          </Notice>
          <TargetList guide={guide} language={language} />
        </>
      )}
      {guide.warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
      <StartMdCard projectId={projectId} page={page} />
    </div>
  );
}
