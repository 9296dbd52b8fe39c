import fc from "fast-check";
import { homeVariables, personalVariables } from "./environment";
import { tempDir } from "./temp";

for (const name of personalVariables()) Reflect.deleteProperty(process.env, name);
Object.assign(process.env, homeVariables(tempDir("home")));

fc.configureGlobal({ seed: 20261225 });
