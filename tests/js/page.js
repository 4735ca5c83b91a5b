// Serves the built page, and drives it in headless Chromium.
import assert from "node:assert/strict";
import path from "node:path";
import { after } from "node:test";
import { preview } from "vite";
import { BUILD, launchBrowser, save } from "./support.js";

const server = await preview({
  configFile: false,
  build: { outDir: path.join(BUILD, "web") },
  preview: { host: "127.0.0.1", port: 0 },
});
export const [site] = server.resolvedUrls.local;
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), server.close()]));

/** The test fails if the page has an error, or asks for anything but its own files. */
export async function open(t, fragment = "", settings = {}) {
  const page = await browser.newPage(settings);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on(
    "request",
    (request) => new RegExp(`^${site}(#|$|assets/)`).test(request.url()) || faults.push(request.url()),
  );
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(site + fragment);
  return page;
}

export const cell = (page, row, column) =>
  page.locator(`#board-grid [aria-label$="row ${row}, column ${column}"]`);
export const shown = (page) =>
  page
    .locator("#board-grid [role=gridcell]")
    .evaluateAll((cells) => cells.map((each) => each.textContent || ".").join(""));
export const marked = (page, mark) => page.locator(`#board-grid [role=gridcell].${mark}`).count();

export async function answers(page) {
  await page.waitForSelector("#answers[aria-busy=false]");
  return (await page.locator("#answers div:not([hidden]) .answer").allTextContents()).join(", ");
}

export async function drop(page, content, name = "bank.txt") {
  await page.setInputFiles("#file", save(name, content));
  return outcome(page);
}

export async function outcome(page) {
  await page.waitForSelector("#result:not([data-state=running])");
  return page.textContent("#outcome");
}

export const paste = (page, text) =>
  page.locator("#text").evaluate((field, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", pasted);
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);

/** As "Copy link" gives it. */
export const linkOf = (page) => page.locator("[data-view=board]").evaluate((link) => link.href);
