import { z } from "zod";
import { verb } from "@/lib/auth/verb";
import { writeDemoHome } from "@/lib/demo/generate/write-demo-home";
import { demoHome } from "./demo-folder";
import { clearDemo } from "./remove-demo";
import { type ImportReport, runImport } from "./run-import";

/** Writes made-up logs into the data folder and imports them like any others, in place of an earlier demo. */
export const addDemo = verb({
  permission: "machine:access",
  input: z.object({}),
  async run(context): Promise<ImportReport> {
    await clearDemo(context, "demo.add");
    writeDemoHome({ home: demoHome(), now: Date.now() });
    return runImport(context.db, { home: demoHome() });
  },
});
