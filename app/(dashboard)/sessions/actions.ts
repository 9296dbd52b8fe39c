"use server";

import { action } from "@/app/_doors/action";
import { deleteSession } from "@/lib/sessions/delete-session";

export const deleteSessionAction = action(deleteSession);
