import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load } from "@/app/_doors/page";
import { PriceTable } from "@/components/usage/price-table";
import { listPrices } from "@/lib/usage/list-prices";

export const metadata: Metadata = { title: "Prices" };

export default async function PricesPage(): Promise<ReactNode> {
  const { models } = await load(listPrices, {});
  return <PriceTable models={models} />;
}
