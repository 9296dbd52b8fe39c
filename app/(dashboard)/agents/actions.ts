"use server";

import { action } from "@/app/_doors/action";
import { checkAgentText } from "@/lib/agents/check";
import { createAgentFile } from "@/lib/agents/create";
import { deleteAgentFile } from "@/lib/agents/delete";
import { duplicateAgentFile } from "@/lib/agents/duplicate";
import { renameAgentFile } from "@/lib/agents/rename";
import { restoreAgentFile } from "@/lib/agents/restore";
import { saveAgentFile } from "@/lib/agents/save";
import { setDraftAside } from "@/lib/agents/set-aside";

export const createAgentFileAction = action(createAgentFile);
export const saveAgentFileAction = action(saveAgentFile);
export const duplicateAgentFileAction = action(duplicateAgentFile);
export const renameAgentFileAction = action(renameAgentFile);
export const deleteAgentFileAction = action(deleteAgentFile);
export const restoreAgentFileAction = action(restoreAgentFile);
export const setDraftAsideAction = action(setDraftAside);
export const checkAgentTextAction = action(checkAgentText);
