import { entrance } from "@/app/_doors/entrance";
import { finishOidc } from "@/lib/accounts/oidc";

export const GET = entrance(finishOidc);
