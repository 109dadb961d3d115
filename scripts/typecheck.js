import { installBenchPackages, installPackages, run } from "./ensure-built.js";

installPackages();
run(["npx", "tsc"], "inherit");
installBenchPackages();
run(["npx", "tsc", "--project", "bench"], "inherit");
