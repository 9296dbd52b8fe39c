import { TZDate } from "@date-fns/tz";
import { addDays, format, startOfDay, startOfISOWeek } from "date-fns";
import { z } from "zod";
import { type AdviceWindow, SCOPES } from "./types";

function isTimeZone(name: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone: name }));
  } catch {
    return false;
  }
}

export const windowInput = z.object({
  scope: z.enum(SCOPES, "Give daily, weekly or all").default("all"),
  date: z.iso.date("Give a real day as YYYY-MM-DD").optional(),
  timeZone: z.string().refine(isTimeZone, "Give a time zone such as Europe/Paris").optional(),
});

export const ALL_TIME: AdviceWindow = { scope: "all", timeZone: "UTC", date: null, from: null, to: null };

/** The day, or the week from Monday, that holds `date`; by default today. */
export function windowOf(
  { scope, date, timeZone: given }: z.output<typeof windowInput>,
  fallback = new Date(),
): AdviceWindow {
  if (scope === "all") return ALL_TIME;
  const timeZone = given ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  const [year = 0, month = 1, day = 1] = date?.split("-").map(Number) ?? [];
  const moment = date ? new TZDate(year, month - 1, day, 12, timeZone) : new TZDate(fallback, timeZone);
  const start = scope === "weekly" ? startOfISOWeek(moment) : startOfDay(moment);
  const end = startOfDay(addDays(start, scope === "weekly" ? 7 : 1));
  const [from = null, to = null] = [start, end].map((time) => new Date(time.getTime()).toISOString());
  return { scope, timeZone, date: format(start, "yyyy-MM-dd"), from, to };
}

export function boundsOf({ from, to }: AdviceWindow): { gte: Date; lt: Date } {
  return { gte: new Date(from ?? 0), lt: new Date(to ?? "9999-01-01") };
}

/** "on 2026-03-02", "in the week of 2026-03-02", or nothing for all time. It starts with a space. */
export function duringWindow({ scope, date }: AdviceWindow): string {
  if (scope === "all") return "";
  return scope === "daily" ? ` on ${date}` : ` in the week of ${date}`;
}
