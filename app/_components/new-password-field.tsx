"use client";

import { useState } from "react";
import { Button } from "./button";
import { TextField } from "./fields";

export function NewPasswordField({ minLength }: { minLength: number }) {
  const [shown, setShown] = useState(false);
  return (
    <div className="space-y-2">
      <TextField
        name="password"
        label="New password"
        type={shown ? "text" : "password"}
        autoComplete="new-password"
        required
        hint={`At least ${minLength} characters. A few unrelated words work well.`}
      />
      <Button small onClick={() => setShown(!shown)}>
        {shown ? "Hide what I type" : "Show what I type"}
      </Button>
    </div>
  );
}
