import type { ReactNode } from "react";
import { withQuery } from "@/components/hooks/fetch-json";
import { useViewer } from "@/components/shell/viewer";
import { LinkTabs } from "@/components/ui/link-tabs";
import { sum } from "@/lib/core/collections";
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
  const { role } = useViewer();
  const hasMine = role === "admin" || role === "member";
  const showsMine = hasMine && filters.assignee === "me" && !filters.status;
  const others = { ...filters, limit: null, ...(showsMine && { assignee: null }) };

  const tabs = VIEWS.map(({ label, status }) => {
    const statuses = statusesOf({ status });
    const count = counts && !showsMine ? sum(statuses.map((one) => counts[one])) : 0;
    return {
      href: withQuery("/inbox", { ...others, status }),
      current: !showsMine && statuses.join() === statusesOf(filters).join(),
      label: (
        <>
          {label} {count > 0 && <span className="text-xs font-normal text-muted">{count}</span>}
        </>
      ),
    };
  });
  const mine = {
    href: withQuery("/inbox", { ...others, status: null, assignee: "me" }),
    current: showsMine,
    label: <>Assigned to me</>,
  };
  return <LinkTabs label="Views" tabs={hasMine ? tabs.toSpliced(1, 0, mine) : tabs} />;
}
