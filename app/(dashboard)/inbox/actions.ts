"use server";

import { action } from "@/app/_doors/action";
import { applyFix } from "@/lib/fixes/apply-fix";
import { approveFix } from "@/lib/fixes/approve-fix";
import { discardFix } from "@/lib/fixes/discard-fix";
import { draftFix } from "@/lib/fixes/draft-fix";
import { editFix } from "@/lib/fixes/edit-fix";
import { discardRun } from "@/lib/fixes/executor/discard-run";
import { startHandover } from "@/lib/fixes/executor/start-handover";
import { setApprovalsRequired } from "@/lib/fixes/set-approvals-required";
import { undoFix } from "@/lib/fixes/undo-fix";
import { assignItems } from "@/lib/review/assign-items";
import { commentOnItem } from "@/lib/review/comment-on-item";
import { markFixed } from "@/lib/review/mark-fixed";
import { markRead } from "@/lib/review/mark-read";
import { triageItems } from "@/lib/review/triage-items";
import { undoTriage } from "@/lib/review/undo-triage";
import { voteOnItem } from "@/lib/review/vote-on-item";

export const triageItemsAction = action(triageItems);
export const assignItemsAction = action(assignItems);
export const undoTriageAction = action(undoTriage);
export const commentOnItemAction = action(commentOnItem);
export const voteOnItemAction = action(voteOnItem);
export const markReadAction = action(markRead);
export const markFixedAction = action(markFixed);

export const draftFixAction = action(draftFix);
export const editFixAction = action(editFix);
export const approveFixAction = action(approveFix);
export const discardFixAction = action(discardFix);
export const applyFixAction = action(applyFix);
export const undoFixAction = action(undoFix);
export const setApprovalsRequiredAction = action(setApprovalsRequired);
export const startHandoverAction = action(startHandover);
export const discardRunAction = action(discardRun);
