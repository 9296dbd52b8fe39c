import { route } from "@/app/_doors/route";
import { shareLibrary } from "@/lib/push/share-library";

export const GET = route(shareLibrary);
