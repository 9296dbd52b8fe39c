import { entrance } from "@/app/_doors/entrance";
import { startOidc } from "@/lib/accounts/oidc";

export const POST = entrance(startOidc);
