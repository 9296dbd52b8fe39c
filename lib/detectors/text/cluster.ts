const MIN_JACCARD = 0.5;
const MIN_CONTAINED = 0.75;
const MIN_JACCARD_CONTAINED = 1 / 3;
/** A word that leads this many clusters tells them apart no longer, and following it would be quadratic. */
const MAX_LEADERS_PER_WORD = 40;

/** How alike two sets of words are, or 0 when they are not near-duplicates. */
function likeness(shared: number, sizeA: number, sizeB: number): number {
  const jaccard = shared / (sizeA + sizeB - shared);
  const smaller = Math.min(sizeA, sizeB);
  // "rename the login button" and "rename the signup button" differ in the one word that matters.
  const swapped = shared < 3 && shared < smaller;
  const contained = shared >= 2 && shared / smaller >= MIN_CONTAINED && jaccard >= MIN_JACCARD_CONTAINED;
  return !swapped && (jaccard >= MIN_JACCARD || contained) ? jaccard : 0;
}

/**
 * Groups keys made of content words. Each joins the most similar earlier leader, never another member, so
 * that a chain of small differences cannot join unrelated texts.
 * `fits` narrows it, by how many words two keys share and how many they have together.
 */
export function clusterByWords(keys: string[], fits?: (shared: number, all: number) => boolean): string[][] {
  const clusters: string[][] = [];
  const sizes: number[] = [];
  const leadersOf = new Map<string, number[]>();
  // For each cluster, the words that its leader shares with the key at hand. A map here took most of the time.
  const shared = new Uint32Array(keys.length);
  const touched = new Uint32Array(keys.length);

  for (const key of keys) {
    const lists = key.split(" ").map((word) => {
      let leaders = leadersOf.get(word);
      if (!leaders) leadersOf.set(word, (leaders = []));
      return leaders;
    });
    let touchedCount = 0;
    for (const leaders of lists)
      for (const leader of leaders) {
        const count = shared[leader] ?? 0;
        if (count === 0) touched[touchedCount++] = leader;
        shared[leader] = count + 1;
      }

    const fewestShared = Math.floor(lists.length * MIN_JACCARD_CONTAINED);
    let best: string[] | undefined;
    let bestLikeness = 0;
    for (let index = 0; index < touchedCount; index++) {
      const leader = touched[index] ?? 0;
      const count = shared[leader] ?? 0;
      shared[leader] = 0;
      if (count < fewestShared) continue;
      const size = sizes[leader] ?? 0;
      if (fits?.(count, lists.length + size - count) === false) continue;
      const value = likeness(count, lists.length, size);
      if (value > bestLikeness) [best, bestLikeness] = [clusters[leader], value];
    }
    if (best) {
      best.push(key);
      continue;
    }
    for (const leaders of lists) if (leaders.length < MAX_LEADERS_PER_WORD) leaders.push(clusters.length);
    clusters.push([key]);
    sizes.push(lists.length);
  }
  return clusters;
}
