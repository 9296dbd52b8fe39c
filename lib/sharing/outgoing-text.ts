import os from "node:os";
import { stripVTControlCharacters } from "node:util";
import { maskHomePaths } from "@/lib/core/mask/home-paths";

/** Control characters and direction overrides, which would steer a terminal or disguise a text. */
const INVISIBLE = /[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069]/gu;

/** Comes before masking, as a colour code next to a key hides where the key starts. */
export function plainText(text: string): string {
  return stripVTControlCharacters(text).replace(/\r\n?/g, "\n").replace(INVISIBLE, "").toWellFormed();
}

/** For a file that other people will read. */
export function withoutHomes(text: string): string {
  return maskHomePaths(text, os.homedir());
}
