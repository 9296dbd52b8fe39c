import type { ReactNode } from "react";
import { CopyButton } from "@/components/ui/code-block";
import { InlineCode } from "@/components/ui/inline-code";
import { fixerOf } from "@/lib/advice/reports/item-text";
import type { Item } from "@/lib/advice/reports/types";

/** The change to make. A line for an instruction file is set apart from the words around it, to be copied. */
export function ItemAction({ item }: { item: Item }): ReactNode {
  const { action, rule } = item;
  const [lead = "", aside] = rule ? action.split(`: “${rule}”`) : [];
  const quotesRule = rule !== null && aside !== undefined;
  return (
    <div className="flex max-w-3xl items-start gap-1 rounded-md bg-accent/6 py-2 pr-1.5 pl-3">
      <div className="min-w-0 flex-1 space-y-1">
        <p className="text-xs font-medium text-accent">
          <InlineCode text={quotesRule ? lead : "What to do"} />
        </p>
        <p>
          <InlineCode text={quotesRule ? rule : action} />
        </p>
        <p className="text-xs text-muted">
          <InlineCode text={aside ?? ""} /> {fixerOf(item)}. Found by a {item.foundBy}.
        </p>
      </div>
      {quotesRule && <CopyButton text={rule} className="-mt-0.5" />}
    </div>
  );
}
