"use client";

import { format, formatDistanceToNowStrict, isThisYear } from "date-fns";
import type { ReactNode } from "react";
import { useHydrated } from "@/components/hooks/use-hydrated";

const WEEK_MS = 7 * 24 * 3600 * 1000;

const day = (date: Date): string => format(date, isThisYear(date) ? "MMM d" : "MMM d, yyyy");

const STYLES = {
  date: day,
  clock: (date: Date): string => format(date, "HH:mm:ss"),
  full: (date: Date): string => `${day(date)}, ${format(date, "HH:mm")}`,
  relative(date: Date): string {
    const distance = Math.abs(Date.now() - date.getTime());
    if (distance < 45_000) return "just now";
    return distance < WEEK_MS ? formatDistanceToNowStrict(date, { addSuffix: true }) : day(date);
  },
};

interface TimeProps {
  /** An ISO time or Unix milliseconds. */
  at: string | number;
  as?: keyof typeof STYLES;
  className?: string;
}

/** A time in the reader's zone, which the server does not know, so it appears once the page is live. */
export function Time({ at, as = "relative", className }: TimeProps): ReactNode {
  const hydrated = useHydrated();
  const date = new Date(at);
  return (
    <time
      dateTime={date.toISOString()}
      title={hydrated ? format(date, "PPpp") : undefined}
      className={className}
    >
      {hydrated ? STYLES[as](date) : "\u00A0"}
    </time>
  );
}
