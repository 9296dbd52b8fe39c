import { route } from "@/app/_doors/route";
import { getSnapshot } from "@/lib/watches/history";

export const GET = route(getSnapshot);
