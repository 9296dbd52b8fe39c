import { route } from "@/app/_doors/route";
import { getImportProgress } from "@/lib/ingest/get-import-progress";

export const GET = route(getImportProgress);
