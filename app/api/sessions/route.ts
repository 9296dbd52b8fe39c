import { route } from "@/app/_doors/route";
import { listSessions } from "@/lib/sessions/list-sessions";

export const GET = route(listSessions);
