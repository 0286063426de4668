export interface ActionSuccess {
  /** A sentence that says what was done. */
  notice?: string;
  /** A key or link that is shown once, with a button to copy it. */
  reveal?: { label: string; value: string };
}

export type ActionResult =
  ({ ok: true } & ActionSuccess) | { ok: false; status: number; error: string; field?: string };

export type FormAction = (form: FormData) => Promise<ActionResult>;
