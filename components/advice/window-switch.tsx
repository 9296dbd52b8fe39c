import { addDays, format, parseISO } from "date-fns";
import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { Input } from "@/components/ui/fields";
import { Segmented } from "@/components/ui/segmented";
import type { Scope } from "@/lib/advice/types";

const OPTIONS = [
  { value: "all", label: "All time" },
  { value: "weekly", label: "Week" },
  { value: "daily", label: "Day" },
] as const;

interface WindowSwitchProps {
  scope: Scope;
  /** Null until the server has said which day it shows. */
  date: string | null;
  onScope(scope: Scope): void;
  onDate(date: string): void;
}

export function WindowSwitch({ scope, date, onScope, onDate }: WindowSwitchProps): ReactNode {
  const unit = scope === "weekly" ? "week" : "day";
  const step = (from: string, direction: number): void =>
    onDate(format(addDays(parseISO(from), direction * (scope === "weekly" ? 7 : 1)), "yyyy-MM-dd"));
  return (
    <div className="flex flex-wrap items-center gap-2">
      <Segmented label="Scope" value={scope} options={OPTIONS} onChange={onScope} />
      {scope !== "all" && date && (
        <div className="flex items-center">
          <IconButton icon={ChevronLeft} label={`Previous ${unit}`} onClick={() => step(date, -1)} />
          <Input
            type="date"
            aria-label="Date"
            className="w-34"
            value={date}
            onChange={(event) => event.target.value && onDate(event.target.value)}
          />
          <IconButton icon={ChevronRight} label={`Next ${unit}`} onClick={() => step(date, 1)} />
        </div>
      )}
    </div>
  );
}
