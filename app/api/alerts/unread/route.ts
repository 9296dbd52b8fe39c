import { route } from "@/app/_doors/route";
import { countUnreadAlerts } from "@/lib/alerts/unread-alerts";

export const GET = route(countUnreadAlerts);
