import { route } from "@/app/_doors/route";
import { listProjects } from "@/lib/projects/list-projects";

export const GET = route(listProjects);
