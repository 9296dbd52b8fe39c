/** The two ends of an output, which trimming always keeps. A line that is cut by the gap is left out. */
export function endsOf(output: string, length = 2500): string {
  if (output.length <= 2 * length) return output;
  const tail = output.indexOf("\n", output.length - length);
  return (
    output.slice(0, Math.max(0, output.lastIndexOf("\n", length))) + (tail < 0 ? "" : output.slice(tail))
  );
}

/** The whole line around an offset, or its first 400 characters. */
export function lineAt(text: string, offset: number): { line: string; start: number; end: number } {
  const start = offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
  const newline = text.indexOf("\n", offset);
  const end = newline < 0 ? text.length : newline;
  return { line: text.slice(start, Math.min(end, start + 400)), start, end };
}

/** A pattern that allows for indentation may start its match on an empty line above. */
export function lineMatching(text: string, pattern: RegExp): string | undefined {
  const offset = text.search(pattern);
  return offset < 0 ? undefined : lineAt(text, text.length - text.slice(offset).trimStart().length).line;
}
