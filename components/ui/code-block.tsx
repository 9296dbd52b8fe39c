"use client";

import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { IconButton } from "./button";
import { cn } from "./cn";

export function CopyButton({ text, className }: { text: string; className?: string }): ReactNode {
  const [copied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      toast.error("The browser does not allow copying here; select the text instead.");
    }
  }

  return (
    <IconButton
      icon={copied ? Check : Copy}
      label={copied ? "Copied" : "Copy"}
      size="sm"
      className={className}
      onClick={copy}
    />
  );
}

/** Text to read or copy as it is. Give `className` a `max-h-*` to make it scroll. */
export function CodeBlock({ text, className }: { text: string; className?: string }): ReactNode {
  return (
    <div className="relative min-w-0">
      <pre
        tabIndex={0}
        className={cn(
          "overflow-y-auto rounded-md border bg-canvas py-2 pr-10 pl-3 text-xs leading-5 whitespace-pre-wrap wrap-anywhere",
          className,
        )}
      >
        {text}
      </pre>
      <CopyButton text={text} className="absolute top-1 right-1" />
    </div>
  );
}
