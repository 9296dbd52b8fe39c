import { ChevronRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { cn } from "./cn";

const WIDTHS = { narrow: "max-w-4xl", wide: "max-w-7xl", full: "" };

interface PageProps {
  title: ReactNode;
  /** The pages above this one. */
  parents?: { label: string; href: string }[];
  description?: ReactNode;
  actions?: ReactNode;
  tabs?: ReactNode;
  /** `full` gives the content the rest of the window, with no padding, to scroll by itself. */
  width?: keyof typeof WIDTHS;
  children: ReactNode;
}

export function Page({
  title,
  parents = [],
  description,
  actions,
  tabs,
  width = "wide",
  children,
}: PageProps): ReactNode {
  const column = cn("mx-auto w-full px-4 sm:px-6", WIDTHS[width]);
  return (
    <div className={cn("flex flex-col", width === "full" && "h-full")}>
      <header className="shrink-0 border-b">
        <div className={column}>
          <div className="flex min-h-13 flex-wrap items-center gap-x-4 gap-y-2 py-2.5">
            <div className="min-w-0 flex-1 basis-56">
              <div className="flex items-center gap-1 text-base">
                {parents.map(({ label, href }) => (
                  <span key={href} className="flex shrink-0 items-center gap-1 text-muted">
                    <Link
                      href={href}
                      prefetch={false}
                      className="max-w-24 truncate hover:text-ink sm:max-w-48"
                    >
                      {label}
                    </Link>
                    <ChevronRight className="size-3.5" />
                  </span>
                ))}
                <h1 className="min-w-0 truncate font-semibold">{title}</h1>
              </div>
              {description && <div className="mt-0.5 text-xs text-muted">{description}</div>}
            </div>
            {actions && (
              <div className="flex flex-wrap items-center gap-2 max-sm:gap-1.5 max-sm:text-xs">{actions}</div>
            )}
          </div>
          {tabs}
        </div>
      </header>
      <div className={width === "full" ? "min-h-0 flex-1" : cn(column, "space-y-5 py-5")}>{children}</div>
    </div>
  );
}
