import { route } from "@/app/_doors/route";
import { getProjectAdvice } from "@/lib/advice/get-project-advice";

export const GET = route(getProjectAdvice);
