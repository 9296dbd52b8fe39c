"use server";

import { action } from "@/app/_doors/action";
import { removeWebhook, saveWebhook, testWebhook } from "@/lib/alerts/manage-webhook";

export const saveWebhookAction = action(saveWebhook);
export const removeWebhookAction = action(removeWebhook);
export const testWebhookAction = action(testWebhook);
