import { z } from "zod";
import { verb } from "@/lib/auth/verb";
import { DebriefError } from "@/lib/core/errors";
import { readProjectsOff } from "@/lib/model/settings";
import { probeDisk } from "@/lib/projects/probe-disk";
import { projectAt } from "@/lib/projects/project-at";
import { projectReference, resolveProject } from "@/lib/projects/resolve-project";
import { Checkout } from "@/lib/start-guide/checkout";

export interface AgentScope {
  /** The project that a question is about. Null if none was named and the folder belongs to none. */
  projectId: string | null;
  /** The top of the checkout that the agent works in. Null if the question is about another project. */
  root: string | null;
  /** The projects of which the agent is told nothing. */
  withheld: string[];
}

/** What a coding agent in `dir` asks about, and may see. Its answers go to a model, so that switch holds here too. */
export const getAgentScope = verb({
  permission: "machine:access",
  input: z.object({ dir: z.string(), only: projectReference.optional(), asked: projectReference.optional() }),
  async run({ db }, { dir, only, asked }): Promise<AgentScope> {
    const folder = new Checkout(dir).root;
    const place = await projectAt(db, folder);
    const onlyId = only === undefined ? undefined : (await resolveProject(db, only)).id;
    const projectId = asked ? (await resolveProject(db, asked)).id : (onlyId ?? place?.projectId ?? null);
    const others = onlyId
      ? await db.project.findMany({ where: { id: { not: onlyId } }, select: { id: true } })
      : [];
    const withheld = [...(await readProjectsOff(db)), ...others.map(({ id }) => id)];
    if (projectId !== null && withheld.includes(projectId))
      throw new DebriefError(
        "forbidden",
        "That project is not shared with this agent: it is switched off under Settings → Model, or debrief mcp was started with another --project.",
      );
    const isHere = projectId === (place?.projectId ?? null);
    return {
      projectId,
      withheld,
      root: isHere ? (place?.root ?? probeDisk(folder)?.diskRoot ?? folder) : null,
    };
  },
});
