import type { Item } from "@/lib/advice/reports/types";
import { isWritablePath } from "../fix-file";
import { fact, type Plan, textOf, type Workspace } from "./template";

/** What starts a line of a list or a quotation. */
export const MARKER = /^\s*(?:(?:[-*+>]|\d+[.)])\s+)*/;

/** Edits the rule's file, or says why that cannot be done from here. */
export async function editFile(
  item: Item,
  workspace: Workspace,
  edit: (text: string, file: string) => { summary: string; text: string },
): Promise<Plan> {
  const file = fact(item, "ruleFile");
  if (item.fixOwner === "person" || !isWritablePath(file))
    return { manual: `Debrief does not write \`${file}\`; edit it yourself.` };
  if (workspace.root === null)
    return {
      manual: `This fix changes lines of \`${file}\`, so it needs a checkout; run \`debrief apply ${item.id}\` in one.`,
    };
  const before = await textOf(workspace, file);
  const { summary, text } = edit(before, file);
  if (text === before)
    return { manual: `\`${file}\` has changed since it was read, or needs an edit by hand.` };
  return { summary, texts: { [file]: text } };
}
