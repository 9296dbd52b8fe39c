import { route } from "@/app/_doors/route";
import { listAudit } from "@/lib/accounts/list-audit";

export const GET = route(listAudit);
