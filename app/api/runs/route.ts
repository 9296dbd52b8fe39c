import { route } from "@/app/_doors/route";
import { listRuns } from "@/lib/runs/list-runs";

export const GET = route(listRuns);
