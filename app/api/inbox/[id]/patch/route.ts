import { route } from "@/app/_doors/route";
import { patchResponse } from "@/app/api/inbox/patch-response";
import { exportFix } from "@/lib/fixes/export-fix";

export const GET = route(exportFix, { respond: ({ patch }) => patchResponse(patch) });
