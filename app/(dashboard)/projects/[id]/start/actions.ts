"use server";

import { action } from "@/app/_doors/action";
import { startGuideRun } from "@/lib/start-guide/start-guide-run";
import { writeStartMd } from "@/lib/start-guide/write-start-md";

export const startGuideRunAction = action(startGuideRun);
export const writeStartMdAction = action(writeStartMd);
