// ES modules get the CommonJS build, working with the copy of sinon that they themselves import.
import sinon from "sinon";
import { useSinon } from "./support/sinon.js";

useSinon(sinon);

export * from "./index.js";
