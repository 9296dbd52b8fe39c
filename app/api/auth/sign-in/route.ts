import { entrance } from "@/app/_doors/entrance";
import { signIn } from "@/lib/accounts/sign-in";

export const POST = entrance(signIn);
