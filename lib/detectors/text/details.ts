import { sum } from "@/lib/platform/utils/collections";
import type { FindingDetail } from "../finding";

/** How often each value of a field occurs, most frequent first; the newest wins a tie. */
export function tally(details: FindingDetail[], field: string): [value: string, count: number][] {
  const counts = new Map<string, number>();
  for (const detail of details)
    for (const value of [detail[field]].flat())
      if (typeof value === "string" && value) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

export function commonValues(details: FindingDetail[], field: string, limit = 3): string[] {
  return tally(details, field)
    .slice(0, limit)
    .map(([value]) => value);
}

/** The values that two findings or more have, most frequent first. */
export function recurringValues(details: FindingDetail[], field: string): string[] {
  return tally(details, field).flatMap(([value, count]) => (count >= 2 ? value : []));
}

/** The share of the findings, from 0 to 1, that have this fact. */
export function shareWith(details: FindingDetail[], fact: string): number {
  return details.filter((detail) => detail[fact]).length / details.length;
}

/** The most frequent value, or an empty string. */
export function commonest(details: FindingDetail[], field: string): string {
  return commonValues(details, field, 1)[0] ?? "";
}

function numbers(details: FindingDetail[], field: string): number[] {
  return details.map((detail) => detail[field]).filter((value) => typeof value === "number");
}

export function median(details: FindingDetail[], field: string): number {
  const values = numbers(details, field).sort((a, b) => a - b);
  return values[Math.floor(values.length / 2)] ?? 0;
}

export function total(details: FindingDetail[], field: string): number {
  return sum(numbers(details, field));
}

/** Leaves out the fields that are not known. */
export function facts(fields: Record<string, FindingDetail[string] | undefined>): FindingDetail {
  const detail: FindingDetail = {};
  for (const [name, value] of Object.entries(fields))
    if (value !== undefined && value !== "") detail[name] = value;
  return detail;
}
