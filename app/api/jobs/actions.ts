"use server";

import { action } from "@/app/_doors/action";
import { cancelJob } from "@/lib/jobs/cancel-job";

export const cancelJobAction = action(cancelJob);
