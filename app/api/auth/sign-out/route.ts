import { entrance } from "@/app/_doors/entrance";
import { signOut } from "@/lib/accounts/sign-in";

export const POST = entrance(signOut);
