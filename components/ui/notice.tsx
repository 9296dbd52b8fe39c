import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { type Tone, TONES } from "./badge";
import { cn } from "./cn";

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};

interface NoticeProps {
  tone?: Tone;
  action?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** A message in the flow of the page. */
export function Notice({ tone = "neutral", action, className, children }: NoticeProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : undefined}
      className={cn("flex flex-wrap items-center gap-2 rounded-lg px-3 py-2", TONES[tone], className)}
    >
      <div className="flex min-w-0 flex-1 basis-48 gap-2">
        <Icon className="mt-0.5 size-4 shrink-0" />
        <div className="min-w-0 text-ink wrap-anywhere">{children}</div>
      </div>
      {action && <div className="flex gap-2 text-ink">{action}</div>}
    </div>
  );
}
