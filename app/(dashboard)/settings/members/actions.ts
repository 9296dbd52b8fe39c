"use server";

import { action } from "@/app/_doors/action";
import { inviteMember } from "@/lib/accounts/invite-member";
import { changeRole, removeMember, resetPassword } from "@/lib/accounts/manage-members";

export const inviteMemberAction = action(inviteMember);
export const changeRoleAction = action(changeRole);
export const removeMemberAction = action(removeMember);
export const resetPasswordAction = action(resetPassword);
