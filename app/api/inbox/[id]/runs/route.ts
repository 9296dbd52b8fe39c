import { route } from "@/app/_doors/route";
import { listExecutorRuns } from "@/lib/fixes/executor/executor-runs";

export const GET = route(listExecutorRuns);
