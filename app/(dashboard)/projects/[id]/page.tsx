import type { ReactNode } from "react";
import { load, type PageProps } from "@/app/_doors/page";
import { ProjectAdvicePanel } from "@/components/advice/project-advice-panel";
import { FixEffects } from "@/components/fixes/fix-effects";
import { SessionShortlist } from "@/components/sessions/session-shortlist";
import { Stats } from "@/components/ui/stats";
import { CostParts } from "@/components/usage/cost-parts";
import { usageStats } from "@/components/usage/figures";
import { UsageChart } from "@/components/usage/usage-chart";
import { formatCount, formatDuration, plural } from "@/lib/core/format";
import { listSessions } from "@/lib/sessions/list-sessions";
import { getCostBreakdown } from "@/lib/usage/get-cost-breakdown";
import { loadProject } from "./load-project";

const SHORTLIST = 5;

export default async function ProjectPage({ params }: PageProps<{ id: string }>): Promise<ReactNode> {
  const project = await loadProject((await params).id);
  const { id, sessionCount, peopleCount, activeSeconds, prompts, toolCalls, failedToolCalls } = project;
  const [breakdown, dearest, latest] = await Promise.all([
    load(getCostBreakdown, { project: id }),
    load(listSessions, { project: id, sort: "cost", limit: SHORTLIST }),
    load(listSessions, { project: id, limit: SHORTLIST }),
  ]);
  const people = peopleCount > 1 ? `${plural(peopleCount, "person", "people")}, ` : "";
  return (
    <>
      <Stats
        stats={[
          { label: "Sessions", value: formatCount(sessionCount), note: people + plural(prompts, "prompt") },
          ...usageStats(project),
          {
            label: "Tool calls",
            value: formatCount(toolCalls),
            note: `${formatCount(failedToolCalls)} failed`,
          },
          { label: "Active time", value: formatDuration(activeSeconds), note: "without pauses" },
        ]}
      />
      <div className="grid items-start gap-5 xl:grid-cols-[minmax(0,1fr)_24rem]">
        <div className="min-w-0 space-y-5">
          <ProjectAdvicePanel projectId={id} />
          <FixEffects projectId={id} />
        </div>
        <div className="min-w-0 space-y-5">
          <UsageChart project={id} />
          <CostParts breakdown={breakdown} />
          {sessionCount > SHORTLIST && (
            <SessionShortlist
              title="Most expensive sessions"
              sessions={dearest.sessions}
              allHref={`/projects/${id}/sessions?sort=cost`}
            />
          )}
          <SessionShortlist
            title={sessionCount > SHORTLIST ? "Latest sessions" : "Sessions, most expensive first"}
            sessions={(sessionCount > SHORTLIST ? latest : dearest).sessions}
            allHref={`/projects/${id}/sessions`}
          />
        </div>
      </div>
    </>
  );
}
