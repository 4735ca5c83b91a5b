// node embed.js MODULE
// Prints the module as JavaScript, in the form of src/wasm.d.ts. The commonest bytes get the characters of ASCII,
// and none needs an escape. Compressed, that is 5% more than the module itself, where base64 is 30% more.
import { readFileSync } from "node:fs";

const bytes = [...readFileSync(process.argv[2])];
const counts = Array(256).fill(0);
for (const byte of bytes) counts[byte]++;
const commonestFirst = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
const ESCAPED = "\0\x07\b\n\v\f\r\x1B\"'`\\"; // by the language, or by a minifier
const characters = Array.from({ length: 512 }, (_, code) => String.fromCharCode(code)).filter(
  (each) => !ESCAPED.includes(each) && (each < "\x80" || each > "\xBF"),
);
const symbols = [...counts.keys()].map((byte) => characters[commonestFirst.indexOf(byte)]);

console.log(`export const symbols = "${symbols.join("")}";`);
console.log(`export const text = "${bytes.map((byte) => symbols[byte]).join("")}";`);
