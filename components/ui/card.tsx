import type { ReactNode } from "react";
import { cn } from "./cn";

interface CardProps {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** No padding around the content, for a table or a list. */
  flush?: boolean;
  className?: string;
  children: ReactNode;
}

export function Card({ title, description, actions, flush, className, children }: CardProps): ReactNode {
  return (
    <section className={cn("min-w-0 rounded-lg border bg-surface", flush && "overflow-hidden", className)}>
      {title && (
        <header
          className={cn("flex flex-wrap items-center gap-x-3 gap-y-2 px-4 pt-3", flush && "border-b pb-3")}
        >
          <div className="min-w-0 flex-1 basis-40">
            <h2 className="font-semibold">{title}</h2>
            {description && <p className="text-xs text-muted">{description}</p>}
          </div>
          {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
        </header>
      )}
      {flush ? children : <div className={cn("p-4", title && "pt-3")}>{children}</div>}
    </section>
  );
}
