import { useQueryClient } from "@tanstack/react-query";
import { useAction } from "@/components/hooks/use-action";

/** The inbox draws all from queries, so a change reloads only those and leaves the route, which keys drive, alone. */
export const useItemAction: typeof useAction = (action, options = {}) => {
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
