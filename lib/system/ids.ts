import { createHash, randomBytes } from "node:crypto";

const ID_LENGTH = 12;

/** Short enough to type, and safe in a URL or as a command's argument. */
export function newId(): string {
  return randomBytes(ID_LENGTH / 2).toString("hex");
}

export function sha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}
