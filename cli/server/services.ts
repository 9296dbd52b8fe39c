import type { Context } from "@/lib/auth/verb";
import type { StopService } from "@/lib/system/service";

type Exports = Record<string, unknown>;
const optional = (load: () => Promise<Exports>): Promise<Exports> =>
  (async () => load())().catch((error: unknown) => {
    if (!String(error).includes("Module not found in bundle")) throw error;
    return {};
  });

/** Starts each feature's `service.ts`, and the job runner with each feature's `jobs.ts`. */
export async function startServices(context: Context): Promise<StopService[]> {
  const features = "ingest advice model-advice review fixes runs research watches alerts team".split(" ");
  const stops: StopService[] = [];
  const jobs: unknown[] = [];
  for (const feature of features) {
    const lists = await optional(() => import(`../../lib/${feature}/jobs.ts`));
    jobs.push(...Object.values(lists).filter(Array.isArray).flat());
    const { startService } = await optional(() => import(`../../lib/${feature}/service.ts`));
    if (typeof startService === "function") stops.push(await startService(context));
  }
  const runner = "jobs";
  const { startJobRunner } = await optional(() => import(`../../lib/${runner + ""}/runner.ts`));
  if (typeof startJobRunner === "function") stops.push(await startJobRunner(context, jobs));
  return stops;
}
