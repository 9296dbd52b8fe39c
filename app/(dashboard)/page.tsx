import type { ReactNode } from "react";
import { load, pageContext } from "@/app/_doors/page";
import { FixEffects } from "@/components/fixes/fix-effects";
import { Welcome } from "@/components/sources/welcome";
import { Overview } from "@/components/usage/overview";
import { can } from "@/lib/auth/actor";
import { getSourceStatus } from "@/lib/ingest/get-source-status";
import { getHoldings } from "@/lib/projects/get-holdings";
import { listUnmeteredSources } from "@/lib/usage/list-unmetered-sources";

export default async function OverviewPage(): Promise<ReactNode> {
  const { hasSessions, hasDemo } = await load(getHoldings, {});
  if (hasSessions)
    return (
      <Overview
        hasDemo={hasDemo}
        sourcesWithoutUsage={await load(listUnmeteredSources, {})}
        fixEffects={<FixEffects />}
      />
    );

  const { actor } = await pageContext();
  return <Welcome report={can(actor, "machine:access") ? await load(getSourceStatus, {}) : null} />;
}
