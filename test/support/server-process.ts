export { freePort } from "@/scripts/free-port";
export { spawnServer } from "@/scripts/spawn-process";
