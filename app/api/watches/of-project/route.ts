import { route } from "@/app/_doors/route";
import { getProjectWatches } from "@/lib/watches/watch-project";

export const GET = route(getProjectWatches);
