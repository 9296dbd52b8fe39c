/** A set from a list that is written with spaces or line breaks between its words. */
export function wordSet(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}
