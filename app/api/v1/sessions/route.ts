import { route } from "@/app/_doors/route";
import { deletePushed } from "@/lib/push/delete-pushed";
import { listHeld } from "@/lib/push/list-pushed";
import { receiveSessions } from "@/lib/push/receive-sessions";
import { MAX_PUSH_BYTES } from "@/lib/push/wire/limits";
import { jsonBody } from "../json-body";

export const GET = route(listHeld);
export const POST = route(receiveSessions, { input: jsonBody(MAX_PUSH_BYTES) });
export const DELETE = route(deletePushed);
