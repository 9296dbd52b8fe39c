"use server";

import { action } from "@/app/_doors/action";
import { deletePushed } from "@/lib/push/delete-pushed";

export const deletePushedAction = action(deletePushed);
