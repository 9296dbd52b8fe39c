import { route } from "@/app/_doors/route";
import { previewWatch } from "@/lib/watches/preview-watch";
import { readWatchBody } from "../body";

export const POST = route(previewWatch, { input: readWatchBody });
