import { sum } from "@/lib/core/collections";

/** One session, with its forks, in which the item's problem could have occurred. */
export interface Observation {
  /** Unix milliseconds of its start. */
  at: number;
  /** Equal for one person's sessions on one day. */
  cluster: string;
  affected: boolean;
  /** What is compared: 1 or 0 for a share, or the amount wasted. */
  value: number;
}

export type Measure = "share" | "amount";
export type Interval = [low: number, high: number];

export interface SampleSize {
  sessions: number;
  /** Days on which a person worked: two people on one date are two. */
  days: number;
}

export const meanOf = (sample: readonly Observation[]): number =>
  sample.length === 0 ? 0 : sum(sample.map(({ value }) => value)) / sample.length;

export const affectedIn = <T extends Observation>(sample: readonly T[]): T[] =>
  sample.filter(({ affected }) => affected);

export function clustersOf<T extends Observation>(sample: readonly T[]): T[][] {
  const clusters = new Map<string, T[]>();
  for (const observation of sample) {
    const members = clusters.get(observation.cluster);
    if (members) members.push(observation);
    else clusters.set(observation.cluster, [observation]);
  }
  return [...clusters.values()];
}

export const daysIn = (sample: readonly Observation[]): number =>
  new Set(sample.map(({ cluster }) => cluster)).size;

/** The shortest leading part of the sample that has the given size, or null if the whole falls short. */
export function leadingPart<T extends Observation>(sample: readonly T[], size: SampleSize): T[] | null {
  const days = new Set<string>();
  for (const [index, { cluster }] of sample.entries()) {
    days.add(cluster);
    if (index + 1 >= size.sessions && days.size >= size.days) return sample.slice(0, index + 1);
  }
  return null;
}

export function trailingPart<T extends Observation>(sample: readonly T[], size: SampleSize): T[] | null {
  return leadingPart(sample.toReversed(), size)?.reverse() ?? null;
}

export function quantile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.max(0, Math.ceil(share * sorted.length) - 1)] ?? 0;
}
