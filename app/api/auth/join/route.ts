import { entrance } from "@/app/_doors/entrance";
import { join } from "@/lib/accounts/join";

export const POST = entrance(join);
