import { verb } from "@/lib/auth/verb";
import { runJobInline } from "@/lib/jobs/run-inline";
import { createRun } from "@/lib/runs/create-run";
import { getRun } from "@/lib/runs/get-run";
import { runJob } from "@/lib/runs/run-job";
import { getStartGuide, placeSchema } from "./get-start-guide";
import { guideRequest } from "./guide-request";
import { guideResultSchema } from "./types";

/** As `startGuideRun`, for a caller who waits for the text. */
export const draftStartMd = verb({
  permission: "machine:access",
  input: placeSchema,
  async run(context, input): Promise<{ content: string }> {
    const guide = await getStartGuide(context, input);
    const { id } = await createRun(context, guideRequest(guide, guide.projectId));
    await runJobInline(context, runJob, { id });
    return guideResultSchema.parse((await getRun(context, { id })).result);
  },
});
