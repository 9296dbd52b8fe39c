import { route } from "@/app/_doors/route";
import { getRunSetup } from "@/lib/runs/get-run-setup";

export const GET = route(getRunSetup);
