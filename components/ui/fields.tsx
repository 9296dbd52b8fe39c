import { ChevronDown, Search } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

const CONTROL =
  "w-full min-w-0 rounded-md border border-line-strong/70 bg-surface px-2.5 font-normal text-ink shadow-xs placeholder:text-muted focus-visible:-outline-offset-1 disabled:opacity-60 aria-invalid:border-danger";

export function Input({ className, ...props }: ComponentProps<"input">): ReactNode {
  return <input className={cn(CONTROL, "h-8", className)} {...props} />;
}

export function SearchInput({ className, ...props }: ComponentProps<"input">): ReactNode {
  return (
    <span className={cn("relative block", className)}>
      <Search className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-muted" />
      <Input type="search" className="pl-8" {...props} />
    </span>
  );
}

export function Textarea({ className, ...props }: ComponentProps<"textarea">): ReactNode {
  return <textarea rows={3} className={cn(CONTROL, "block py-1.5", className)} {...props} />;
}

/** The browser's own select, which works with every keyboard and screen reader. `className` sizes it. */
export function Select({ className, ...props }: ComponentProps<"select">): ReactNode {
  return (
    <span className={cn("relative block min-w-0", className)}>
      <select className={cn(CONTROL, "h-8 appearance-none truncate pr-7")} {...props} />
      <ChevronDown className="pointer-events-none absolute top-2.25 right-2 size-3.5 text-muted" />
    </span>
  );
}

export function Checkbox({ className, ...props }: ComponentProps<"input">): ReactNode {
  return <input type="checkbox" className={cn("size-3.5 shrink-0 accent-accent", className)} {...props} />;
}

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: string | null;
  className?: string;
  children: ReactNode;
}

/** A labelled control, with its hint or error below. */
export function Field({ label, hint, error, className, children }: FieldProps): ReactNode {
  return (
    <div className={cn("min-w-0 space-y-1", className)}>
      <label className="flex flex-col gap-1">
        <span className="font-medium">{label}</span>
        {children}
      </label>
      {error ? (
        <p role="alert" className="text-xs text-danger">
          {error}
        </p>
      ) : (
        hint && <p className="text-xs text-muted">{hint}</p>
      )}
    </div>
  );
}
