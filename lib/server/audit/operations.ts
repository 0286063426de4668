import { customerOperations } from "./customer-operations";
import { proofOperations } from "./proof-operations";
import { trailOperations } from "./trail-operations";

export const operations = [...trailOperations, ...proofOperations, ...customerOperations];
