import { useMutation, type UseMutationOptions, type UseMutationResult } from "@tanstack/react-query";
import { toast } from "sonner";
import { type Result, unwrap } from "@/lib/core/result";
import { useRefresh } from "./use-refresh";

interface ActionOptions<Input, Output, Rollback> extends Omit<
  UseMutationOptions<Output, Error, Input, Rollback>,
  "mutationFn"
> {
  /** The caller shows `error` beside its field, in place of a toast. */
  inlineError?: boolean;
  /** Set it to false for an action that changes nothing on screen. */
  refresh?: boolean;
}

/** Runs a server action. A failure shows as a toast, and a success reloads the page's data. */
export function useAction<Input, Output, Rollback = unknown>(
  action: (input: Input) => Promise<Result<Output>>,
  { inlineError = false, refresh = true, ...options }: ActionOptions<Input, Output, Rollback> = {},
): UseMutationResult<Output, Error, Input, Rollback> {
  const reload = useRefresh();
  return useMutation({
    ...options,
    mutationFn: async (input) => unwrap(await action(input)),
    async onSuccess(...args) {
      await options.onSuccess?.(...args);
      if (refresh) reload();
    },
    onError(error, ...rest) {
      if (!inlineError) toast.error(error.message);
      return options.onError?.(error, ...rest);
    },
  });
}
