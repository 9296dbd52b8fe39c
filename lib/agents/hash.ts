import { sha256 } from "@/lib/system/ids";

export const hashText = (text: string): string => sha256(text);
