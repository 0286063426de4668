const holder = globalThis as { floorline?: Map<string, unknown> };
const instances = (holder.floorline ??= new Map<string, unknown>());

/** One value for the process. The server and the pages each load their own copy of a module, so module state is not. */
export function singleton<Value>(name: string, create: () => Value): Value {
  if (!instances.has(name)) instances.set(name, create());
  return instances.get(name) as Value;
}

/** Drops every singleton, so that the next use builds it for another installation. */
export function forgetSingletons(): void {
  instances.clear();
}
