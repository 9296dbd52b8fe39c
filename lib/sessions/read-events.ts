import { z } from "zod";
import { verb } from "@/lib/auth/verb";
import { loadEvents, type NumberedEvent } from "./load-events";
import { resolveSession } from "./resolve-session";

const MAX_EVENTS = 500;

export const readEvents = verb({
  permission: "data:read",
  input: z.object({
    id: z.string().max(300),
    from: z.coerce.number<number | string>().int().min(1).max(1e9).default(1),
    limit: z.coerce.number<number | string>().int().min(1).max(MAX_EVENTS).default(100),
  }),
  async run({ db }, { id, from, limit }): Promise<{ events: NumberedEvent[]; total: number }> {
    const session = await resolveSession(db, id);
    return { events: await loadEvents(db, session.id, from, from + limit - 1), total: session.events };
  },
});
