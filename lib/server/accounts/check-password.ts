import { db } from "../db/client";
import { userActor, type UserActor } from "./actor";
import { passwordMatches } from "./passwords";
import { emailSchema } from "./schemas";
import { throttled } from "./throttle";

/** Null whether the address is unknown, the password wrong or the account disabled. Refuses after too many tries. */
export async function checkPassword(attempt: {
  email: string;
  password: string;
  address: string;
}): Promise<UserActor | null> {
  const email = emailSchema.safeParse(attempt.email).data;
  if (!email) return null;
  return throttled(email, attempt.address, async () => {
    const user = await db().user.findUnique({ where: { email, disabledAt: null } });
    return (await passwordMatches(attempt.password, user?.passwordHash)) && user ? userActor(user) : null;
  });
}
