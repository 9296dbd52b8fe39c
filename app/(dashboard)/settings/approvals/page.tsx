import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load } from "@/app/_doors/page";
import { RequiredApprovals } from "@/components/fixes/required-approvals";
import { Card } from "@/components/ui/card";
import { listApprovalRules } from "@/lib/fixes/list-approval-rules";

export const metadata: Metadata = { title: "Approvals" };

export default async function ApprovalsPage(): Promise<ReactNode> {
  const rules = await load(listApprovalRules, {});
  return (
    <Card
      flush
      title="Approvals"
      description="How many people must approve a fix before it can be downloaded or applied. Its author counts as one, so ask for two to get a second opinion. Editing a fix clears its approvals."
    >
      {rules.length === 0 && <p className="p-4 text-muted">Projects show here once sessions have arrived.</p>}
      <ul className="divide-y">
        {rules.map(({ projectId, name, required }) => (
          <li key={projectId} className="flex items-center gap-4 px-4 py-2">
            <span className="min-w-0 flex-1 truncate font-medium">{name}</span>
            <RequiredApprovals projectId={projectId} required={required} label={`Approvals for ${name}`} />
          </li>
        ))}
      </ul>
    </Card>
  );
}
