import { route } from "@/app/_doors/route";
import { readVersion } from "@/lib/agents/history";

export const GET = route(readVersion);
