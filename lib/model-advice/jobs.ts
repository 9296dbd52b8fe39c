import type { JobDefinition } from "@/lib/jobs/define-job";
import { analysisJob } from "./analysis-job";

export const modelAdviceJobs: JobDefinition[] = [analysisJob];
