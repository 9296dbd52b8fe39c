import { route } from "@/app/_doors/route";
import { suggestFilter } from "@/lib/watches/suggest-filter";
import { readWatchBody } from "../body";

export const POST = route(suggestFilter, { input: readWatchBody });
