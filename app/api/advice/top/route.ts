import { route } from "@/app/_doors/route";
import { listTopAdvice } from "@/lib/advice/list-top-advice";

export const GET = route(listTopAdvice);
