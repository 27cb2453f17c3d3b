// Runs the catalogue's WebAssembly build. It is given no imports, so it can use nothing of the host.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
process.exitCode = instance.exports.main(0, 0);
console.log(`On wasm32 the dungeons ${process.exitCode ? "differ from" : "match"} the seed catalogue.`);
