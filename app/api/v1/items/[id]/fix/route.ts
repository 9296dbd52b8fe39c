import { route } from "@/app/_doors/route";
import { shareFix } from "@/lib/push/share-fix";

export const GET = route(shareFix);
