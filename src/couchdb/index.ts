import { watchRunner } from "../core/verification/runners";

export { checkView, type CheckViewOptions } from "./check-view";
export type { Library } from "./sandbox";
export { type CouchView, couchView, type ViewDefinition } from "./view";

watchRunner();
