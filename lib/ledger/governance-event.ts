export const GOVERNANCE_STREAM_ID = 0;

/** Staff appear by id, with the roles (for a key, the scopes) that they held when they acted. */
export interface EventActor {
  kind: "user" | "key" | "system";
  id: string;
  roles: string[];
}

export interface GovernanceEvent {
  seq: number;
  atMs: number;
  /** `noun.past-verb`, such as `launch.approved`. */
  type: string;
  actor: EventActor;
  /** `noun:id` of the thing that changed, such as `launch:…`. */
  subject: string;
  /** Never a customer's data, a person's name or address, or a secret. */
  data: Record<string, unknown>;
}
