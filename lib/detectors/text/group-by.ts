/** `Map.groupBy`, which Node 20 lacks. Members without a key are left out. */
export function groupBy<T>(members: Iterable<T>, keyOf: (member: T) => string | undefined): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const member of members) {
    const key = keyOf(member);
    if (key === undefined) continue;
    const group = groups.get(key) ?? [];
    group.push(member);
    groups.set(key, group);
  }
  return groups;
}
