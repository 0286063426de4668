"use server";

import { z } from "zod";
import { formAction } from "@/app/_server/form-action";
import { reproduceCertificate } from "@/lib/server/certificates/reproduce-certificate";

export const reproduce = formAction("view", z.object({ id: z.string() }), reproduceCertificate);
