import { claudeCode } from "./claude-code";
import type { Source } from "./source";

/** In the order in which they are asked to recognise a file. */
export const SOURCES: readonly Source[] = [claudeCode];
