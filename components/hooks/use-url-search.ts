import { type ChangeEvent, useRef, useState } from "react";
import { useUrlParams } from "./route-sync";
import { changeUrl } from "./use-url-state";

const DELAY_MS = 200;

/** Props for a search box whose text reaches the URL's `search` once typing pauses. */
export function useUrlSearch(): { value: string; onChange(event: ChangeEvent<HTMLInputElement>): void } {
  const inUrl = useUrlParams().get("search") ?? "";
  const [typing, setTyping] = useState<string | null>(null);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  if (typing === inUrl) setTyping(null);
  return {
    value: typing ?? inUrl,
    onChange({ target }) {
      const search = target.value;
      setTyping(search);
      clearTimeout(timer.current);
      timer.current = setTimeout(() => target.isConnected && changeUrl({ search, page: null }), DELAY_MS);
    },
  };
}
