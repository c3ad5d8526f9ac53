// @ts-nocheck: the build fills in the folder.
export { Failure, open } from "./$app/device/library/open.js";
