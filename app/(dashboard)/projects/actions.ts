"use server";

import { action } from "@/app/_doors/action";
import { deleteProject } from "@/lib/projects/delete-project";
import { dismissMerge } from "@/lib/projects/dismiss-merge";
import { mergeProjects } from "@/lib/projects/merge-projects";
import { renameProject } from "@/lib/projects/rename-project";
import { splitProject } from "@/lib/projects/split-project";

export const deleteProjectAction = action(deleteProject);
export const dismissMergeAction = action(dismissMerge);
export const mergeProjectsAction = action(mergeProjects);
export const renameProjectAction = action(renameProject);
export const splitProjectAction = action(splitProject);
