"use server";

import { action } from "@/app/_doors/action";
import { saveConnection } from "@/lib/model/save-connection";
import { savePreferences } from "@/lib/model/save-preferences";
import { switchProject } from "@/lib/model/switch-project";
import { testConnection } from "@/lib/model/test-connection";

export const saveConnectionAction = action(saveConnection);
export const testConnectionAction = action(testConnection);
export const savePreferencesAction = action(savePreferences);
export const switchProjectAction = action(switchProject);
