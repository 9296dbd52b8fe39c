import { route } from "@/app/_doors/route";
import { listDestinations } from "@/lib/agents/open";

export const GET = route(listDestinations);
