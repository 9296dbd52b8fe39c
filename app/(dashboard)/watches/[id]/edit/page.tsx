import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load, type PageProps } from "@/app/_doors/page";
import { Page } from "@/components/ui/page";
import { WatchForm } from "@/components/watches/watch-form";
import { listTargetChoices } from "@/lib/watches/list-target-choices";
import { getWatch } from "@/lib/watches/list-watches";

export const metadata: Metadata = { title: "Edit watch" };

export default async function EditWatchPage({ params }: PageProps<{ id: string }>): Promise<ReactNode> {
  const watch = await load(getWatch, await params);
  const parents = [
    { label: "Watches", href: "/watches" },
    { label: watch.name, href: `/watches/${watch.id}` },
  ];
  return (
    <Page title="Edit" parents={parents}>
      <WatchForm choices={await load(listTargetChoices, {})} watch={watch} />
    </Page>
  );
}
