import { route } from "@/app/_doors/route";
import { getWatch } from "@/lib/watches/list-watches";

export const GET = route(getWatch);
