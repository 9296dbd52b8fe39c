import { route } from "@/app/_doors/route";
import { getFixes } from "@/lib/fixes/get-fixes";

export const GET = route(getFixes);
