import { background as audit } from "../audit/background";
import { background as certificates } from "../certificates/background";
import { background as deployments } from "../deployments/background";
import { background as launches } from "../launches/background";
import { background as learning } from "../learning/background";
import { background as logs } from "../logs/background";
import { background as monitoring } from "../monitoring/background";
import { background as studies } from "../studies/background";
import { background as upkeep } from "../upkeep/background";
import { background as webhooks } from "../webhooks/background";
import type { Background } from "./definitions";

const FEATURES = [audit, certificates, deployments, launches, learning, logs, monitoring, studies, upkeep, webhooks];

export const JOBS: Required<Background>["jobs"] = Object.assign({}, ...FEATURES.map((feature) => feature.jobs));
export const ROUTINES: Required<Background>["routines"] = Object.assign(
  {},
  ...FEATURES.map((feature) => feature.routines),
);
