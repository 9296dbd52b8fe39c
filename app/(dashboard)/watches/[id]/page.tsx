import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load, type PageProps } from "@/app/_doors/page";
import { WatchDetail } from "@/components/watches/watch-detail";
import { getWatch } from "@/lib/watches/list-watches";

type Props = PageProps<{ id: string }>;

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await load(getWatch, await params)).name };
}

export default async function WatchPage({ params }: Props): Promise<ReactNode> {
  return <WatchDetail initial={await load(getWatch, await params)} />;
}
