import { route } from "@/app/_doors/route";
import { patchResponse } from "@/app/api/inbox/patch-response";
import { getRunPatch } from "@/lib/fixes/executor/get-run-patch";

export const GET = route(getRunPatch, { respond: patchResponse });
