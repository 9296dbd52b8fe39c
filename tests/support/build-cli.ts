import { ensureCli } from "@/scripts/lib/build.mjs";

/** Import runs in bundled threads and some tests run the CLI, so both must match the source. */
export const setup = ensureCli;
