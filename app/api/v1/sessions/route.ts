import { route } from "@/app/_doors/route";
import { deletePushed } from "@/lib/push/delete-pushed";
import { listHeld } from "@/lib/push/list-pushed";
import { receivePush } from "@/lib/push/receive-push";
import { MAX_PUSH_BYTES } from "@/lib/push/wire/limits";
import { readSentBody } from "../json-body";

export const GET = route(listHeld);
export const POST = route(receivePush, { input: (request) => readSentBody(request, MAX_PUSH_BYTES) });
export const DELETE = route(deletePushed);
