import { route } from "@/app/_doors/route";
import { getJob } from "@/lib/jobs/get-job";

export const GET = route(getJob);
