import { parseJson } from "@/lib/core/json";
import { type PriceOverrides, priceOverridesSchema } from "@/lib/core/prices/overrides";
import type { PriceBook } from "@/lib/core/prices/price-book";
import type { Tx } from "./client";
import { defineSetting } from "./settings";
import { column, type Sql } from "./sql";

const KEY = "prices.overrides";

export const priceOverrides = defineSetting(KEY, priceOverridesSchema, []);

export async function readPriceOverrides(sql: Sql): Promise<PriceOverrides> {
  const [stored = "[]"] = await column<string>(sql, "SELECT value FROM Setting WHERE key = ?", KEY);
  return parseJson(priceOverridesSchema, stored);
}

/** The price library is large, so it is loaded only when something is priced. */
export async function openPriceBook(overrides: PriceOverrides): Promise<PriceBook> {
  return (await import("@/lib/core/prices/price-book")).createPriceBook(overrides);
}

export async function loadPriceBook(db: Tx): Promise<PriceBook> {
  return openPriceBook(await priceOverrides.read(db));
}
