import { route } from "@/app/_doors/route";
import { exportSessions } from "@/lib/sharing/export-sessions";
import { download } from "../download";

export const GET = route(exportSessions, { respond: download });
