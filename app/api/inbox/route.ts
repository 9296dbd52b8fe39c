import { route } from "@/app/_doors/route";
import { listInbox } from "@/lib/review/list-inbox";

export const GET = route(listInbox);
