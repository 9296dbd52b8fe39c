"use server";

import { action } from "@/app/_doors/action";
import { addDemo } from "@/lib/ingest/add-demo";
import { removeDemo } from "@/lib/ingest/remove-demo";
import { startImport } from "@/lib/ingest/start-import";

export const addDemoAction = action(addDemo);
export const removeDemoAction = action(removeDemo);
export const startImportAction = action(startImport);
