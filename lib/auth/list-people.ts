import { z } from "zod";
import { LOCAL_ACTOR } from "./actor";
import { verb } from "./verb";

export interface Person {
  id: string;
  name: string;
  /** What follows the @ in a mention. */
  handle: string;
}

/** Everyone who can be assigned or mentioned. */
export const listPeople = verb({
  permission: "data:read",
  input: z.object({}),
  run: async (): Promise<Person[]> => [{ id: LOCAL_ACTOR.id, name: LOCAL_ACTOR.name, handle: "me" }],
});
