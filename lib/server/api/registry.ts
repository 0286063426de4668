import { operations as audit } from "../audit/operations";
import { operations as certificates } from "../certificates/operations";
import { operations as launches } from "../launches/operations";
import { operations as logs } from "../logs/operations";
import { operations as monitoring } from "../monitoring/operations";
import { operations as products } from "../products/operations";
import { operations as restrictions } from "../restrictions/operations";
import { operations as serving } from "../serving/operations";
import { operations as jobs } from "../jobs/operations";
import { withOpenApi } from "../openapi/operations";
import { operations as studies } from "../studies/operations";
import type { Operation } from "./operation";

export const OPERATIONS: Operation[] = withOpenApi(
  [serving, products, logs, certificates, launches, restrictions, monitoring, audit, studies, jobs].flat(),
);
