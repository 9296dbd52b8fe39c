import { route } from "@/app/_doors/route";
import { getSession } from "@/lib/sessions/get-session";

export const GET = route(getSession);
