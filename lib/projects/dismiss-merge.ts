import { z } from "zod";
import { recordAudit } from "@/lib/auth/audit";
import { verb } from "@/lib/auth/verb";
import { projectReference, resolveProject } from "./resolve-project";
import { dismissedMerges, pairKey } from "./suggest-merges";

/** Says that two projects are not the same, so that merging them is not suggested again. */
export const dismissMerge = verb({
  permission: "projects:manage",
  input: z.object({ into: projectReference, other: projectReference }),
  run: ({ db, actor }, input): Promise<void> =>
    db.$transaction(async (tx) => {
      const [into, other] = [await resolveProject(tx, input.into), await resolveProject(tx, input.other)];
      await dismissedMerges.write(tx, [
        ...new Set([...(await dismissedMerges.read(tx)), pairKey(into.id, other.id)]),
      ]);
      await recordAudit(tx, actor, {
        action: "project.keep-apart",
        target: into.id,
        detail: { other: other.id },
      });
    }),
});
