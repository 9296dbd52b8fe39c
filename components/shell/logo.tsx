import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return (
    <span className="flex items-center gap-2 text-base font-semibold tracking-tight">
      <svg viewBox="0 0 24 24" aria-hidden className="size-5.5">
        <rect width="24" height="24" rx="6" className="fill-accent" />
        <path
          d="M7 7.5h10M7 12h4M7 16.5h2.5M13 15l2 2 3.5-4.5"
          className="fill-none stroke-on-accent"
          strokeWidth="1.8"
          strokeLinecap="round"
          strokeLinejoin="round"
        />
      </svg>
      Debrief
    </span>
  );
}
