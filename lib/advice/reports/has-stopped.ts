import type { FindingDetail } from "@/lib/detectors/finding";
import { UNASKED } from "@/lib/detectors/session/exposures";
import { hasExposure } from "./could-show";
import type { CountedGroup } from "./count-group";
import type { WindowSession } from "./load-window";
import type { Population } from "./population";
import { MIN_QUIET_SESSIONS } from "./stake";

const CHANCE = 0.02;
const MIN_UNASKED = 3;

/** How many later sessions could have shown a pattern, and did not. */
export function quietSince({ exposedAges: ages }: Population, group: CountedGroup): number {
  const newest = group.families[0]?.session.age ?? 0;
  const firstEarlier = ages.findIndex((age) => age >= newest);
  return firstEarlier < 0 ? ages.length : firstEarlier;
}

/** Tells whether so many later sessions could have shown a pattern, and did not, that chance hardly explains it. */
export function hasStopped(population: Population, group: CountedGroup): boolean {
  const { exposedAges: ages, isAlike } = population;
  const families = group.families.filter(({ session }) => isAlike(session));
  const quiet = quietSince(population, group);
  const earlier = Math.max(families.length, ages.length - quiet);
  // That all the sessions which show it would come before the quiet ones, were their order random.
  const chance = families.reduce(
    (product, _, index) => (product * (earlier - index)) / (earlier + quiet - index),
    1,
  );
  return quiet >= MIN_QUIET_SESSIONS && chance < CHANCE;
}

/** Nobody has asked for the step in a while, and the agent has since taken it by itself. */
export function isNowUnasked(
  sessions: WindowSession[],
  population: Population,
  group: CountedGroup,
  step: string,
): boolean {
  const newest = group.families[0]?.session.age ?? 0;
  const since = sessions.filter((session) => session.age < newest && hasExposure(session, UNASKED + step));
  const quiet = quietSince(population, group);
  // A pause no longer than the usual one between two requests says nothing.
  const usualPause = (population.exposedAges.length - quiet) / group.families.length;
  const unasked = new Set(since.map(({ family }) => family)).size;
  return quiet >= Math.max(MIN_QUIET_SESSIONS, usualPause) && unasked >= MIN_UNASKED;
}

/** One of the exposures in `endedBy` shows that a later session used the failing thing, and that it worked. */
export function hasWorkedSince(
  sessions: WindowSession[],
  group: CountedGroup,
  endedBy: FindingDetail[string] | undefined,
): boolean {
  const newest = group.families[0]?.session.age ?? 0;
  return (
    Array.isArray(endedBy) &&
    sessions.some((session) => session.age < newest && endedBy.some((one) => hasExposure(session, one)))
  );
}

const EPISODE_MS = 2 * 60 * 60 * 1000;
const PASSING_FAULT = /^(?:crash|hung|broken-server)$/;

/** Sessions that met a fault of the machine in the same hours saw one outage, and later ones have not met it. */
export function wasOneEpisode({ kind }: FindingDetail, times: number[], quiet: number): boolean {
  return (
    PASSING_FAULT.test(String(kind)) && quiet >= 2 && Math.max(...times) - Math.min(...times) < EPISODE_MS
  );
}
