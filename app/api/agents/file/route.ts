import { route } from "@/app/_doors/route";
import { openAgentFile } from "@/lib/agents/open";

export const GET = route(openAgentFile);
