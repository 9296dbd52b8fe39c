import { cache } from "react";
import { load } from "@/app/_doors/page";
import { getProject } from "@/lib/projects/get-project";

/** Read once for the title, the layout and the page. */
export const loadProject = cache((id: string) => load(getProject, { id }));
