import { route } from "@/app/_doors/route";
import { getEffect } from "@/lib/review/get-effect";

export const GET = route(getEffect);
