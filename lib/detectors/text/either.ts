/** Matches any of these, in either case. */
export const either = (...ways: (RegExp | string)[]): RegExp =>
  new RegExp(ways.map((way) => (typeof way === "string" ? way : way.source)).join("|"), "i");
