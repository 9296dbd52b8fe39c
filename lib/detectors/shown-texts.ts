import type { Finding } from "./finding";

/** The texts of a finding that a person can read: its quotes, then its facts. */
export function shownTexts({ evidence, detail }: Finding): string[] {
  const facts = Object.values(detail).flat();
  return [...evidence.map(({ quote }) => quote), ...facts.filter((value) => typeof value === "string")];
}
