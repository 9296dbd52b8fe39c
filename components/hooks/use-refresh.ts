import { useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useCallback } from "react";

/** Reloads what is on screen, from the server's components and from queries, without losing any state. */
export function useRefresh(): () => void {
  const router = useRouter();
  const queries = useQueryClient();
  return useCallback(() => {
    router.refresh();
    void queries.invalidateQueries();
  }, [router, queries]);
}
