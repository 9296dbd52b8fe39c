import { route } from "@/app/_doors/route";
import { previewTemplate } from "@/lib/fixes/preview-template";

export const GET = route(previewTemplate);
