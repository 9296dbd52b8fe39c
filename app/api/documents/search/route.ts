import { route } from "@/app/_doors/route";
import { searchDocuments } from "@/lib/research/search-passages";

export const GET = route(searchDocuments);
