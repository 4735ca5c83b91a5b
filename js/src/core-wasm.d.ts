export * from "./wasm.js";
