// Modules that are older than the checks, and that tsconfig.json leaves out. What they export has no type.
declare module "*/bomb.js";
declare module "*/dom.js";
declare module "*/line.js";
declare module "*/replay.js";
declare module "*/sounds.js";
