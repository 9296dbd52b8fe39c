import { route } from "@/app/_doors/route";
import { getAnalysisState } from "@/lib/model-advice/get-analysis-state";

export const GET = route(getAnalysisState);
