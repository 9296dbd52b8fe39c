import type { CountedGroup } from "./count-group";
import type { WindowSession } from "./load-window";

const MIN_QUIET_SESSIONS = 5;
const CHANCE = 0.02;

export type StopTest = (group: CountedGroup, exposure: string | null) => boolean;

/** The age of each witness that could have shown a problem, the newest first. */
function exposedAges(sessions: WindowSession[], sources: string[], exposure: string | null): number[] {
  const quoted = exposure === null ? "" : JSON.stringify(exposure);
  const seen = new Uint8Array(sessions.length);
  const ages: number[] = [];
  for (const { source, exposures, witness, age } of sessions.toReversed())
    if (!seen[witness] && sources.includes(source) && exposures.includes(quoted)) {
      seen[witness] = 1;
      ages.push(age);
    }
  return ages.reverse();
}

/** Tells whether so many later sessions could have shown a pattern, and did not, that chance hardly explains it. */
export function stopTestFor(sessions: WindowSession[]): StopTest {
  const known = new Map<string, number[]>();
  return ({ witnesses }, exposure) => {
    const newest = witnesses[0]?.session.age ?? 0;
    if (newest < MIN_QUIET_SESSIONS) return false;
    // Another client has other sandboxes, caches and instruction files, so its sessions say nothing.
    const sources = [...new Set(witnesses.map(({ session }) => session.source))].sort();
    const key = `${sources} ${exposure}`;
    const ages = known.get(key) ?? exposedAges(sessions, sources, exposure);
    known.set(key, ages);

    const firstEarlier = ages.findIndex((age) => age >= newest);
    const quiet = firstEarlier < 0 ? ages.length : firstEarlier;
    const earlier = Math.max(witnesses.length, ages.length - quiet);
    // That all the sessions which show it would come before the quiet ones, were their order random.
    const chance = witnesses.reduce(
      (product, _, index) => (product * (earlier - index)) / (earlier + quiet - index),
      1,
    );
    return quiet >= MIN_QUIET_SESSIONS && chance < CHANCE;
  };
}
