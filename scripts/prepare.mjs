// npm runs this before it packs the project, also for an install from a git URL.
import { setUp } from "./lib/set-up.mjs";

// The driver is not shipped: npm installs it for the user's own machine.
await setUp({ driver: false });
