import { route } from "@/app/_doors/route";
import { listWatches } from "@/lib/watches/list-watches";

export const GET = route(listWatches);
