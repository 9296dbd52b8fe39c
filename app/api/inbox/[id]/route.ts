import { route } from "@/app/_doors/route";
import { getInboxItem } from "@/lib/review/get-inbox-item";

export const GET = route(getInboxItem);
