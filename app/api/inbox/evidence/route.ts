import { route } from "@/app/_doors/route";
import { readEvidenceContext } from "@/lib/review/read-evidence-context";

export const GET = route(readEvidenceContext);
