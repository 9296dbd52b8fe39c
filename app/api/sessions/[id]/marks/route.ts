import { route } from "@/app/_doors/route";
import { listSessionMarks } from "@/lib/advice/list-session-marks";

export const GET = route(listSessionMarks);
