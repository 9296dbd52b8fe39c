"use server";

import { action } from "@/app/_doors/action";
import { resendAlert } from "@/lib/alerts/resend-alert";
import { markAlertsRead } from "@/lib/alerts/unread-alerts";
import { checkWatchNow, deleteWatch, setWatchPaused } from "@/lib/watches/control-watch";
import { createWatch, updateWatch } from "@/lib/watches/save-watch";
import { watchProject } from "@/lib/watches/watch-project";

export const createWatchAction = action(createWatch);
export const updateWatchAction = action(updateWatch);
export const watchProjectAction = action(watchProject);
export const checkWatchNowAction = action(checkWatchNow);
export const setWatchPausedAction = action(setWatchPaused);
export const deleteWatchAction = action(deleteWatch);
export const markAlertsReadAction = action(markAlertsRead);
export const resendAlertAction = action(resendAlert);
