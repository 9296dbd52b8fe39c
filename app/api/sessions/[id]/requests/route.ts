import { route } from "@/app/_doors/route";
import { listRequestPoints } from "@/lib/sessions/list-request-points";

export const GET = route(listRequestPoints);
