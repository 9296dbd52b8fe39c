import { route } from "@/app/_doors/route";
import { listAlerts } from "@/lib/alerts/list-alerts";

export const GET = route(listAlerts);
