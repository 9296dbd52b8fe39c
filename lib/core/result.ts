import { DebriefError, type ErrorCode } from "./errors";

export interface Failure {
  code: ErrorCode;
  message: string;
}

/** What a server action returns: Next hides the message of anything thrown. */
export type Result<Value> = { ok: true; value: Value } | { ok: false; error: Failure };

export function unwrap<Value>(result: Result<Value>): Value {
  if (result.ok) return result.value;
  throw new DebriefError(result.error.code, result.error.message);
}
