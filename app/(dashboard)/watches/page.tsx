import { Plus } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load, pageContext } from "@/app/_doors/page";
import { AlertList } from "@/components/alerts/alert-list";
import { ButtonLink } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { WatchList } from "@/components/watches/watch-list";
import { can } from "@/lib/auth/actor";
import { listWatches } from "@/lib/watches/list-watches";

export const metadata: Metadata = { title: "Watches" };

export default async function WatchesPage(): Promise<ReactNode> {
  const { actor } = await pageContext();
  const newWatch = can(actor, "watches:write") && (
    <ButtonLink href="/watches/new" variant="primary" icon={Plus}>
      New watch
    </ButtonLink>
  );
  return (
    <Page title="Watches" actions={newWatch}>
      <WatchList initial={await load(listWatches, {})} />
      <AlertList />
    </Page>
  );
}
