import { route } from "@/app/_doors/route";
import { exportUsage } from "@/lib/sharing/export-usage";
import { download } from "../download";

export const GET = route(exportUsage, { respond: download });
