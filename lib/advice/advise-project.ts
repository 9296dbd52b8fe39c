import { z } from "zod";
import { verb } from "@/lib/auth/verb";
import { resolveProject } from "@/lib/projects/resolve-project";
import { buildProjectAdvice } from "./build-project-advice";
import { currentReport, projectTarget } from "./reports";
import { windowInput, windowOf } from "./window";

/** The detectors' advice on a day, a week or all of a project as it is now. */
export const adviseProject = verb({
  permission: "advice:run",
  input: windowInput.extend({ id: z.string().min(1) }),
  async run({ db }, { id, ...period }) {
    const project = await resolveProject(db, id);
    const window = windowOf(period);
    return currentReport(db, await projectTarget(db, project.id, window), () =>
      buildProjectAdvice(db, project.id, window),
    );
  },
});
