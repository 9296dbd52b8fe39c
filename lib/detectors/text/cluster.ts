const MIN_JACCARD = 0.5;
const MIN_CONTAINED = 0.75;
/** A word that leads this many clusters tells them apart no longer, and following it would be quadratic. */
const MAX_LEADERS_PER_WORD = 40;

/** How alike two sets of words are, or 0 when they are not near-duplicates. */
function likeness(shared: number, sizeA: number, sizeB: number): number {
  const jaccard = shared / (sizeA + sizeB - shared);
  const smaller = Math.min(sizeA, sizeB);
  // "rename the login button" and "rename the signup button" differ in the one word that matters.
  const swapped = shared < 3 && shared < smaller;
  const contained = shared >= 2 && shared / smaller >= MIN_CONTAINED && jaccard >= 1 / 3;
  return !swapped && (jaccard >= MIN_JACCARD || contained) ? jaccard : 0;
}

/**
 * Groups keys made of content words. Each joins the most similar earlier leader, never another member, so
 * that a chain of small differences cannot join unrelated texts.
 */
export function clusterByWords(keys: string[]): string[][] {
  const clusters: { size: number; keys: string[] }[] = [];
  const leadersOf = new Map<string, typeof clusters>();

  for (const key of keys) {
    const words = key.split(" ");
    const shared = new Map<(typeof clusters)[number], number>();
    for (const word of words)
      for (const leader of leadersOf.get(word) ?? []) shared.set(leader, (shared.get(leader) ?? 0) + 1);

    let best: (typeof clusters)[number] | undefined;
    let bestLikeness = 0;
    for (const [leader, count] of shared) {
      const value = likeness(count, words.length, leader.size);
      if (value > bestLikeness) [best, bestLikeness] = [leader, value];
    }
    if (best) {
      best.keys.push(key);
      continue;
    }
    const cluster = { size: words.length, keys: [key] };
    clusters.push(cluster);
    for (const word of words) {
      const leaders = leadersOf.get(word) ?? [];
      if (leaders.length < MAX_LEADERS_PER_WORD) leaders.push(cluster);
      leadersOf.set(word, leaders);
    }
  }
  return clusters.map((cluster) => cluster.keys);
}
