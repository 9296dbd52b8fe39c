import { route } from "@/app/_doors/route";
import { previewHandover } from "@/lib/fixes/executor/preview-handover";

export const GET = route(previewHandover);
