"use server";

import { action } from "@/app/_doors/action";
import { startAnalysis } from "@/lib/model-advice/start-analysis";

export const startAnalysisAction = action(startAnalysis);
