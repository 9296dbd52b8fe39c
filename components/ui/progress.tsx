import type { ReactNode } from "react";
import { cn } from "./cn";

/** `share` runs from 0 to 1, and is null while the total is unknown. */
export function Progress({ label, share }: { label: string; share: number | null }): ReactNode {
  const percent = share === null ? undefined : Math.round(Math.min(1, share) * 100);
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent}
      className="h-1 overflow-hidden rounded-full bg-line"
    >
      <div
        className={cn(
          "h-full rounded-full bg-accent transition-[width]",
          share === null && "animate-pulse opacity-50",
        )}
        style={{ width: `${percent ?? 100}%` }}
      />
    </div>
  );
}
