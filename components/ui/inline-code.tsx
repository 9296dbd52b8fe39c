import type { ReactNode } from "react";

/** One line of text in which only `code spans` are formatted, such as an item's title. */
export function InlineCode({ text }: { text: string }): ReactNode {
  return text.split(/`([^`]+)`/).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <code key={index} className="rounded bg-ink/6 px-1 py-px text-[0.92em] wrap-anywhere">
        {part}
      </code>
    ),
  );
}
