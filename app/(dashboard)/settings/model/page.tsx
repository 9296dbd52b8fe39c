import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load } from "@/app/_doors/page";
import { ConnectionCard } from "@/components/model/connection-card";
import { EnvironmentNotice } from "@/components/model/environment-notice";
import { PreferencesCard } from "@/components/model/preferences-card";
import { ProjectSwitches } from "@/components/model/project-switches";
import { SpendingCard } from "@/components/model/spending-card";
import { getModelSettings } from "@/lib/model/get-model-settings";

export const metadata: Metadata = { title: "Model settings" };

export default async function ModelSettingsPage(): Promise<ReactNode> {
  const { connection, preferences, environment, month, projects } = await load(getModelSettings, {});
  return (
    <>
      <EnvironmentNotice {...environment} />
      <ConnectionCard saved={connection} />
      <PreferencesCard saved={preferences} />
      <SpendingCard month={month} budgetUsd={preferences.monthlyBudgetUsd} />
      <ProjectSwitches projects={projects} />
    </>
  );
}
