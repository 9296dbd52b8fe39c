import { isAPIError } from "better-auth/api";
import { z } from "zod";
import { passwordAuth } from "@/lib/auth/better-auth";
import { DebriefError } from "@/lib/core/errors";
import { limitAttempts, limitsFor } from "./attempts";
import { emailField, passwordField } from "./fields";
import { type Visit, wayIn, withCookies } from "./visit";

/** Answers with the cookie of a new sign-in. */
export async function startSignIn(
  { db, headers }: Visit,
  email: string,
  password: string,
): Promise<Response> {
  const { api } = await passwordAuth(db);
  try {
    const signedIn = await api.signInEmail({ body: { email, password }, headers, returnHeaders: true });
    return withCookies(signedIn.headers);
  } catch (error) {
    if (!isAPIError(error) || error.statusCode !== 401) throw error;
    throw new DebriefError("unauthenticated", "The e-mail address or the password is wrong.");
  }
}

export const signIn = wayIn(
  z.object({ email: emailField, password: passwordField }),
  (visit, { email, password }) =>
    limitAttempts(visit.db, limitsFor(visit, email), () => startSignIn(visit, email, password)),
);

export const signOut = wayIn(z.object({}), async ({ db, headers }) => {
  const { api } = await passwordAuth(db);
  return withCookies((await api.signOut({ headers, returnHeaders: true })).headers);
});
