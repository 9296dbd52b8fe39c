import { DETECTOR_VERSIONS } from "@/lib/detectors";
import { sha256 } from "@/lib/system/ids";
import { devDependencies } from "@/package.json";

/** Raise it when the same parts would now give another session. */
const VERSION = 1;

/** Changes with anything that makes stored sessions out of date. */
export function currentRecipe(): string {
  const prices = devDependencies["@pydantic/genai-prices"];
  return sha256(JSON.stringify([VERSION, DETECTOR_VERSIONS, prices])).slice(0, 12);
}
