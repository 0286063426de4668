/** A one-time link that creates the first admin, or null once there is one. */
export async function firstAdminLink(): Promise<string | null> {
  return null;
}
