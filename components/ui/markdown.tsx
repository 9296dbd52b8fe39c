import { memo, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { cn } from "./cn";

const components: Components = {
  // Fetching an image would tell its host that the text was read, and could carry data in its address.
  img: ({ alt }) => <span className="text-muted">[image{alt ? `: ${alt}` : ""}]</span>,
  input: ({ checked }) => <span className="font-mono">{checked ? "[x]" : "[ ]"}</span>,
  a: ({ href, children }) =>
    /^https?:\/\//i.test(href ?? "") ? (
      <a href={href} target="_blank" rel="noreferrer noopener" className="link">
        {children}
      </a>
    ) : (
      <span title={href}>{children}</span>
    ),
};

/** Markdown from a log, a model or a person. HTML in it shows as text, and nothing in it is fetched. */
export const Markdown = memo(function Markdown({
  text,
  className,
}: {
  text: string;
  className?: string;
}): ReactNode {
  return (
    <div className={cn("markdown", className)}>
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={components}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
