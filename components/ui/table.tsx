import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

/** Figures align right. Hide a column on small screens with a class such as `max-md:hidden`. */
type CellProps<Tag extends "td" | "th"> = ComponentProps<Tag> & { numeric?: boolean };

export function Table({ className, ...props }: ComponentProps<"table">): ReactNode {
  return (
    <div className="relative overflow-x-auto">
      <table className={cn("w-full text-left", className)} {...props} />
    </div>
  );
}

export function Tr({ className, ...props }: ComponentProps<"tr">): ReactNode {
  return <tr className={cn("relative border-t hover:bg-canvas", className)} {...props} />;
}

export function Th({ numeric, className, ...props }: CellProps<"th">): ReactNode {
  const look = "h-8 px-3 text-xs font-medium whitespace-nowrap text-muted first:pl-4 last:pr-4";
  return <th scope="col" className={cn(look, numeric && "text-right", className)} {...props} />;
}

export function Td({ numeric, className, ...props }: CellProps<"td">): ReactNode {
  const look = "px-3 py-2 first:pl-4 last:pr-4";
  return <td className={cn(look, numeric && "text-right whitespace-nowrap", className)} {...props} />;
}

/** Stretches a real link over its row. */
export const ROW_LINK = "font-medium after:absolute after:inset-0";
