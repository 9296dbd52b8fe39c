import type { ReactNode } from "react";

/** `text`, with the first place of one of `quotes` marked. */
export function Highlight({ text, quotes }: { text: string; quotes: string[] }): ReactNode {
  const quote = quotes.find((candidate) => candidate !== "" && text.includes(candidate));
  if (!quote) return text;
  const start = text.indexOf(quote);
  return (
    <>
      {text.slice(0, start)}
      <mark>{quote}</mark>
      {text.slice(start + quote.length)}
    </>
  );
}
