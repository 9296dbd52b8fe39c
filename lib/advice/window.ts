import { TZDate } from "@date-fns/tz";
import { format, parseISO, startOfISOWeek } from "date-fns";
import { z } from "zod";
import { daySchema, startOfDay, timeZoneSchema } from "@/lib/core/days";
import { type AdviceWindow, SCOPES } from "./types";

const DAY = "yyyy-MM-dd";

export const windowInput = z.object({
  scope: z.enum(SCOPES, "Give daily, weekly or all").default("all"),
  date: daySchema.optional(),
  timeZone: timeZoneSchema,
});

export const ALL_TIME: AdviceWindow = { scope: "all", timeZone: "UTC", date: null, from: null, to: null };

/** The day, or the week from Monday, that holds `date`, or else the moment `fallback`. */
export function windowOf(period: z.input<typeof windowInput>, fallback = new Date()): AdviceWindow {
  const {
    scope,
    timeZone,
    date: given = format(new TZDate(fallback, timeZone), DAY),
  } = windowInput.parse(period);
  if (scope === "all") return ALL_TIME;
  const date = scope === "weekly" ? format(startOfISOWeek(parseISO(given)), DAY) : given;
  const after = (days: number): string => new Date(startOfDay(date, timeZone, days)).toISOString();
  return { scope, timeZone, date, from: after(0), to: after(scope === "weekly" ? 7 : 1) };
}

export function boundsOf({ from, to }: AdviceWindow): { gte: Date; lt: Date } {
  return { gte: new Date(from ?? 0), lt: new Date(to ?? "9999-01-01") };
}

/** "on 2026-03-02", "in the week of 2026-03-02", or nothing for all time. It starts with a space. */
export function duringWindow({ scope, date }: AdviceWindow): string {
  if (scope === "all") return "";
  return scope === "daily" ? ` on ${date}` : ` in the week of ${date}`;
}
