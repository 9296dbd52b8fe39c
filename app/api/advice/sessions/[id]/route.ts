import { route } from "@/app/_doors/route";
import { getSessionAdvice } from "@/lib/advice/get-session-advice";

export const GET = route(getSessionAdvice);
