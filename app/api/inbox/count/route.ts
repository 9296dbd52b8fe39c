import { route } from "@/app/_doors/route";
import { countUnread } from "@/lib/review/count-unread";

export const GET = route(countUnread);
