import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load } from "@/app/_doors/page";
import { InboxView } from "@/components/inbox/inbox-view";
import { listPeople } from "@/lib/auth/list-people";

export const metadata: Metadata = { title: "Inbox" };

export default async function InboxPage(): Promise<ReactNode> {
  return <InboxView people={await load(listPeople, {})} />;
}
