"use server";

import { action } from "@/app/_doors/action";
import { fetchDocument } from "@/lib/research/add-document";
import { askResearch } from "@/lib/research/ask-research";
import { deleteDocument } from "@/lib/research/manage-documents";

export const askResearchAction = action(askResearch);
export const fetchDocumentAction = action(fetchDocument);
export const deleteDocumentAction = action(deleteDocument);
