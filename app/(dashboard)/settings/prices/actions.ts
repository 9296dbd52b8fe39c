"use server";

import { action } from "@/app/_doors/action";
import { clearPrice } from "@/lib/usage/clear-price";
import { setPrice } from "@/lib/usage/set-price";

export const clearPriceAction = action(clearPrice);
export const setPriceAction = action(setPrice);
