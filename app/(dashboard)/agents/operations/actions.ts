"use server";

import { action } from "@/app/_doors/action";
import { deleteService } from "@/lib/operations/delete-service";
import { designOperation } from "@/lib/operations/design-operation";
import { removeOperation } from "@/lib/operations/remove-operation";
import { saveService } from "@/lib/operations/save-service";

export const saveServiceAction = action(saveService);
export const deleteServiceAction = action(deleteService);
export const designOperationAction = action(designOperation);
export const removeOperationAction = action(removeOperation);
