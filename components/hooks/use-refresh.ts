import { useQueryClient } from "@tanstack/react-query";
import { useCallback } from "react";
import { refreshRoute } from "./route-sync";

/** Reloads what is on screen, from the server's components and from queries, without losing any state. */
export function useRefresh(): () => void {
  const queries = useQueryClient();
  return useCallback(() => {
    refreshRoute();
    void queries.invalidateQueries();
  }, [queries]);
}
