import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { load } from "@/app/_doors/page";
import { PushSteps } from "@/components/push/push-steps";
import { PushedProjectsCard } from "@/components/push/pushed-projects-card";
import { Card } from "@/components/ui/card";
import { listPushedProjects } from "@/lib/push/list-pushed";
import { isTeamServer, publicUrl } from "@/lib/system/mode";

export const metadata: Metadata = { title: "Pushed sessions" };

export default async function PushedPage(): Promise<ReactNode> {
  const { projects } = await load(listPushedProjects, {});
  if (!isTeamServer()) notFound();
  return (
    <div className="grid gap-4">
      <PushedProjectsCard projects={projects} />
      <Card
        title="Push from your computer"
        description="Secrets and home folders are masked before anything leaves it."
      >
        <PushSteps url={publicUrl()} />
      </Card>
    </div>
  );
}
