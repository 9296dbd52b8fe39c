"use server";

import { action } from "@/app/_doors/action";
import { cancelRun } from "@/lib/runs/cancel-run";
import { deleteChat } from "@/lib/runs/delete-chat";
import { savePrompt } from "@/lib/runs/save-prompt";
import { startRun } from "@/lib/runs/start-run";

export const startRunAction = action(startRun);
export const cancelRunAction = action(cancelRun);
export const deleteChatAction = action(deleteChat);
export const savePromptAction = action(savePrompt);
