import { z } from "zod";
import { verb } from "@/lib/auth/verb";
import { DebriefError } from "@/lib/core/errors";
import type { Patch } from "../patch";
import { requireRun } from "./executor-runs";

export const getRunPatch = verb({
  permission: "machine:access",
  input: z.object({ id: z.string() }),
  run: async ({ db }, { id }): Promise<Patch> => {
    const { diff, itemId, executor } = await requireRun(db, id);
    if (!diff) throw new DebriefError("not-found", "This run has no changes to download.");
    return { name: `debrief-${itemId}-${executor}.patch`, text: diff };
  },
});
