import { entrance } from "@/app/_doors/entrance";
import { createFirstAdmin } from "@/lib/accounts/create-first-admin";

export const POST = entrance(createFirstAdmin);
