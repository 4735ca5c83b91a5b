import { readFileSync } from "node:fs";
import path from "node:path";
import { defineConfig } from "vite";

const build = process.env.VALIDOKU_BUILD ?? path.resolve(import.meta.dirname, "../build");

/** The site carries the code of these two. */
const notices = {
  name: "notices",
  generateBundle() {
    for (const [name, file] of [
      ["pako", path.join(import.meta.dirname, "../node_modules/pako/LICENSE")],
      ["wasi-libc", path.join(build, "npm/licenses/wasi-libc.txt")],
    ])
      this.emitFile({ type: "asset", fileName: `licenses/${name}.txt`, source: readFileSync(file) });
  },
};

export default defineConfig({
  root: import.meta.dirname,
  base: "./",
  plugins: [notices],
  resolve: { alias: { validoku: path.join(build, "npm") } },
  build: { outDir: path.join(build, "web"), emptyOutDir: true, modulePreload: false, assetsInlineLimit: 0 },
});
