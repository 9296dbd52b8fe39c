import { useQueryClient } from "@tanstack/react-query";
import { useAction } from "./use-action";

/** For views that draw all from queries. Leaving the route alone keeps its refresh from undoing a change of the URL. */
export const useQueryAction: typeof useAction = (action, options = {}) => {
  const queries = useQueryClient();
  return useAction(action, {
    ...options,
    refresh: false,
    async onSuccess(...args) {
      await options.onSuccess?.(...args);
      void queries.invalidateQueries();
    },
  });
};
