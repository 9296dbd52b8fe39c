import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "./button";
import { cn } from "./cn";
import { Notice } from "./notice";

export function Skeleton({ rows = 4, rowClassName }: { rows?: number; rowClassName?: string }): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="appear-late space-y-2 p-4">
      {Array.from({ length: rows }, (_, row) => (
        <div key={row} className={cn("h-8 animate-pulse rounded-md bg-subtle", rowClassName)} />
      ))}
    </div>
  );
}

interface QueryStateProps<Data> {
  query: UseQueryResult<Data>;
  skeleton?: ReactNode;
  children(data: Data): ReactNode;
}

/** The loading and failed states of a query. Data stays on screen while it is fetched again. */
export function QueryState<Data>({
  query,
  skeleton = <Skeleton />,
  children,
}: QueryStateProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (!query.isError) return skeleton;
  const retry = (
    <Button size="sm" pending={query.isFetching} onClick={() => void query.refetch()}>
      Try again
    </Button>
  );
  return (
    <Notice tone="danger" action={retry} className="m-4">
      {query.error.message}
    </Notice>
  );
}
