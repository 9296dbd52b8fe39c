import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { pageContext } from "@/app/_doors/page";
import { AuditLog } from "@/components/accounts/audit-log";
import { listAudit } from "@/lib/accounts/list-audit";
import { can } from "@/lib/auth/actor";

export const metadata: Metadata = { title: "Audit log" };

export default async function AuditPage(): Promise<ReactNode> {
  if (!can((await pageContext()).actor, listAudit.permission)) notFound();
  return <AuditLog />;
}
