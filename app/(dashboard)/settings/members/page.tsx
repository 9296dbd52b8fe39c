import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { load } from "@/app/_doors/page";
import { InviteButton } from "@/components/accounts/invite-button";
import { MemberList } from "@/components/accounts/member-list";
import { Card } from "@/components/ui/card";
import { listMembers } from "@/lib/accounts/list-members";
import { isTeamServer } from "@/lib/system/mode";

export const metadata: Metadata = { title: "Members" };

export default async function MembersPage(): Promise<ReactNode> {
  const members = await load(listMembers, {});
  if (!isTeamServer()) notFound();
  return (
    <Card
      flush
      title="Members"
      description="Viewers read. Members also push sessions and review. Admins also manage people, projects and settings."
      actions={<InviteButton />}
    >
      <MemberList members={members} />
    </Card>
  );
}
