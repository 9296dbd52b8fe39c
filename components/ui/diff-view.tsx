import { structuredPatch } from "diff";
import type { ReactNode } from "react";
import { cn } from "./cn";

const LINE_LOOKS: Record<string, string> = {
  "+": "bg-success/12",
  "-": "bg-danger/10",
  "@": "bg-subtle text-muted",
  "\\": "text-muted",
};

/** The hunks between two texts, in the form that `DiffView` shows. */
export function diffOf(before: string, after: string): string {
  const { hunks } = structuredPatch("", "", before, after, "", "", { context: 3 });
  return hunks.flatMap((hunk) => [`@@ line ${hunk.newStart}`, ...hunk.lines]).join("\n");
}

/** Shows lines that start with `+`, `-`, a space or `@@`. */
export function DiffView({
  diff,
  title,
  className,
}: {
  diff: string;
  title?: ReactNode;
  className?: string;
}): ReactNode {
  return (
    <div className="min-w-0 overflow-hidden rounded-md border font-mono text-xs leading-5">
      {title && <div className="truncate border-b bg-canvas px-3 py-1 text-muted">{title}</div>}
      <div tabIndex={0} className={cn("overflow-y-auto -outline-offset-2", className)}>
        {diff.split(/\r?\n/).map((line, index) => {
          const mark = line[0] ?? " ";
          const marked = "+- ".includes(mark);
          return (
            <div key={index} className={cn("flex min-h-5", LINE_LOOKS[mark])}>
              <span className="w-6 shrink-0 text-center text-muted select-none">{marked && mark}</span>
              <span className="min-w-0 pr-3 whitespace-pre-wrap wrap-anywhere">
                {marked ? line.slice(1) : line}
              </span>
            </div>
          );
        })}
      </div>
    </div>
  );
}
