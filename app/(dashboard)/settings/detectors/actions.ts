"use server";

import { action } from "@/app/_doors/action";
import { setDetectorEnabled } from "@/lib/review/set-detector-enabled";

export const setDetectorEnabledAction = action(setDetectorEnabled);
