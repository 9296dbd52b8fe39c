import { route } from "@/app/_doors/route";
import { readEvents } from "@/lib/sessions/read-events";

export const GET = route(readEvents);
