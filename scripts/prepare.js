// npm runs this before it packs the project, also when installing it from a git URL.
import { ensureBuilt } from "./ensure-built.js";

ensureBuilt({ packages: process.env.npm_command === "pack", geography: true, app: true });
