"use server";

import { action } from "@/app/_doors/action";
import { adviseProject } from "@/lib/advice/advise-project";
import { adviseSession } from "@/lib/advice/advise-session";

export const adviseSessionAction = action(adviseSession);
export const adviseProjectAction = action(adviseProject);
