import type { ReactNode } from "react";
import { LinkTabs } from "@/components/ui/link-tabs";

const TABS = [
  { label: "Files", href: "/agents" },
  { label: "Research", href: "/agents/research" },
  { label: "Operations", href: "/agents/operations" },
];

export function AgentsTabs(): ReactNode {
  return <LinkTabs label="Agents" tabs={TABS} />;
}
