import { route } from "@/app/_doors/route";
import { getCaller } from "@/lib/push/get-caller";

export const GET = route(getCaller);
