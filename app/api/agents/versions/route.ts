import { route } from "@/app/_doors/route";
import { listVersions } from "@/lib/agents/history";

export const GET = route(listVersions);
