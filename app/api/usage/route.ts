import { route } from "@/app/_doors/route";
import { getUsageSeries } from "@/lib/usage/get-usage-series";

export const GET = route(getUsageSeries);
