import { route } from "@/app/_doors/route";
import { listHistory } from "@/lib/watches/history";

export const GET = route(listHistory);
