import { route } from "@/app/_doors/route";
import { getRun } from "@/lib/runs/get-run";

export const GET = route(getRun);
