import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { changeUrl } from "@/components/hooks/use-url-state";
import { cn } from "./cn";
import { Th } from "./table";

export interface Sorting<Key extends string> {
  sort: Key;
  order: "asc" | "desc";
}

interface SortHeaderProps<Key extends string> {
  column: Key;
  sorting: Sorting<Key>;
  className?: string;
  children: ReactNode;
}

/** The heading of a column of figures. A click puts `sort` and `order` in the URL, largest first. */
export function SortHeader<Key extends string>({
  column,
  sorting,
  className,
  children,
}: SortHeaderProps<Key>): ReactNode {
  const order = sorting.sort === column ? sorting.order : null;
  const Arrow = order === "asc" ? ArrowUp : ArrowDown;
  return (
    <Th numeric className={className} aria-sort={order ? `${order}ending` : undefined}>
      <button
        type="button"
        className={cn("inline-flex items-center gap-1 align-top hover:text-ink", order && "text-ink")}
        onClick={() => changeUrl({ sort: column, order: order === "desc" ? "asc" : null, page: null })}
      >
        {order && <Arrow className="size-3" />}
        {children}
      </button>
    </Th>
  );
}
