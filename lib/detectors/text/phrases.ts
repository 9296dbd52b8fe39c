/** At most `length` characters on one line, never ending in half a character. */
export function shorten(text: string, length: number): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length <= length ? line : `${cut(line, length - 1).trimEnd()}…`;
}

export function cut(text: string, length: number): string {
  return text.slice(0, length).replace(/[\ud800-\udbff]$/, "");
}

/** Marks text from a log as code. Backticks within would end the mark. */
export function code(text: string, length = 90): string {
  return `\`${shorten(text.replaceAll("`", "'"), length)}\``;
}

export function quoted(text: string, length = 140): string {
  // A cut falls between words, where the text has any.
  return `“${shorten(text, length).replace(/[,;:]? \S{0,15}…$/, "…")}”`;
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en-US")} ${count === 1 ? noun : plural}`;
}

const LIST = new Intl.ListFormat("en-GB");

export function listed(parts: string[]): string {
  return LIST.format(parts);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Token figures are estimates, so they are given in thousands. */
export function aboutTokens(tokens: number): string {
  const step = tokens < 1000 ? 100 : 1000;
  return `${(Math.max(1, Math.round(tokens / step)) * step).toLocaleString("en-US")} tokens`;
}

export const CHARS_PER_TOKEN = 4;
