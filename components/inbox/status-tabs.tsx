import type { ReactNode } from "react";
import { withQuery } from "@/components/hooks/fetch-json";
import { LinkTabs } from "@/components/ui/link-tabs";
import { sum } from "@/lib/review/effect/observation";
import { statusesOf, type InboxFilters } from "@/lib/review/inbox-filters";
import type { Inbox } from "@/lib/review/list-inbox";

const VIEWS = [
  { label: "Open work", status: undefined },
  { label: "Fixed", status: "applied,verified" },
  { label: "Snoozed", status: "snoozed" },
  { label: "Dismissed", status: "dismissed" },
  { label: "All", status: "all" },
];

export function StatusTabs({
  filters,
  counts,
}: {
  filters: InboxFilters;
  counts?: Inbox["counts"];
}): ReactNode {
  const tabs = VIEWS.map(({ label, status }) => {
    const statuses = statusesOf({ status });
    const count = counts ? sum(statuses.map((one) => counts[one])) : 0;
    return {
      href: withQuery("/inbox", { ...filters, status, limit: null }),
      current: statuses.join() === statusesOf(filters).join(),
      label: (
        <>
          {label} {count > 0 && <span className="text-xs font-normal text-muted">{count}</span>}
        </>
      ),
    };
  });
  return <LinkTabs label="Views" tabs={tabs} />;
}
