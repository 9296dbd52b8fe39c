"use server";

import { action } from "@/app/_doors/action";
import { changeName, changePassword } from "@/lib/accounts/own-account";
import { createToken, revokeToken } from "@/lib/accounts/tokens";

export const changeNameAction = action(changeName);
export const changePasswordAction = action(changePassword);
export const createTokenAction = action(createToken);
export const revokeTokenAction = action(revokeToken);
