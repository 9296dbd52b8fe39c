import type { ReactNode } from "react";
import { Page } from "@/components/ui/page";

export default function OverviewPage(): ReactNode {
  return <Page title="Overview">{null}</Page>;
}
