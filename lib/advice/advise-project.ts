import { z } from "zod";
import { verb } from "@/lib/auth/verb";
import { resolveProject } from "@/lib/projects/resolve-project";
import { currentProjectReport } from "./project-reports";
import { windowInput, windowOf } from "./window";

/** The detectors' advice on a day, a week or all of a project as it is now. */
export const adviseProject = verb({
  permission: "advice:run",
  input: windowInput.extend({ id: z.string().min(1) }),
  async run({ db }, { id, ...period }) {
    const project = await resolveProject(db, id);
    return currentProjectReport(db, project.id, windowOf(period));
  },
});
