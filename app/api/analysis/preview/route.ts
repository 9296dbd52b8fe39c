import { route } from "@/app/_doors/route";
import { previewAnalysis } from "@/lib/model-advice/preview-analysis";

export const GET = route(previewAnalysis);
