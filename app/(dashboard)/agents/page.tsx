import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load } from "@/app/_doors/page";
import { FileList } from "@/components/agents/file-list";
import { listAgentFiles } from "@/lib/agents/list";

export const metadata: Metadata = { title: "Agents" };

export default async function AgentsPage(): Promise<ReactNode> {
  return <FileList {...await load(listAgentFiles, {})} />;
}
