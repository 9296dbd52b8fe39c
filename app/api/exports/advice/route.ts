import { route } from "@/app/_doors/route";
import { exportAdvice } from "@/lib/sharing/export-advice";
import { download } from "../download";

export const GET = route(exportAdvice, { respond: download });
