import { z } from "zod";
import type { AgentText } from "@/lib/agent-files/types";
import { verb } from "@/lib/auth/verb";
import { whyBlocked } from "@/lib/runs/get-run-setup";
import { listRuns } from "@/lib/runs/list-runs";
import { findProjectRoot } from "@/lib/runs/project-root";
import { shippedAgent } from "@/lib/runs/shipped-agents";
import { idSchema } from "@/lib/runs/types";
import { Checkout } from "./checkout";
import { getStartGuide } from "./get-start-guide";
import { guideAgentId } from "./guide-request";
import { START_MD } from "./render-start-md";
import type { StartGuide } from "./types";

export interface StartPage {
  guide: StartGuide;
  /** The start.md that is there now. */
  existing: string | null;
  agent: AgentText;
  lastRunId: string | null;
  modelBlocked: string | null;
}

/** What a project's Start guide tab shows, or why it has nothing to show. */
export const getStartPage = verb({
  permission: "data:read",
  input: z.object({ projectId: idSchema, target: idSchema.optional(), language: idSchema.optional() }),
  async run(context, input): Promise<StartPage | { unavailable: string }> {
    const found = await findProjectRoot(context, input.projectId);
    if (found.root === null) return { unavailable: found.reason };
    const guide = await getStartGuide(context, input);
    const { runs } = await listRuns(context, { agentId: guideAgentId(guide.root), limit: 1 });
    return {
      guide,
      existing: new Checkout(guide.root).text(START_MD),
      agent: shippedAgent("start-guide"),
      lastRunId: runs[0]?.id ?? null,
      modelBlocked: await whyBlocked(context, guide.projectId),
    };
  },
});
