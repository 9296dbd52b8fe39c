import { route } from "@/app/_doors/route";
import { listPushedProjects } from "@/lib/push/list-pushed";

export const GET = route(listPushedProjects);
