// Serves an exported game on this machine, plays it in headless Chromium, and prints its console.
//
// The argument is JSON: { game, chromium, size, pictures, isolated, reducedMotion, visits: [{ args, closing }] }.
// Each visit loads the page anew in the same browser, with its arguments, and ends at its closing text.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { basename, extname, join } from "node:path";

// Unlike an import, this looks in NODE_PATH.
const { chromium } = createRequire(import.meta.url)("playwright-core");

const plan = JSON.parse(process.argv[2]);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
const FLAGS = [
  // These draw with Mesa. Chromium's own software renderer takes more than twice as long.
  "--enable-gpu",
  "--ignore-gpu-blocklist",
  "--use-gl=angle",
  "--use-angle=gl-egl",
  "--autoplay-policy=no-user-gesture-required",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-frame-rate-limit",
  "--disable-gpu-vsync",
  "--disable-quic",
  "--disable-sync",
];

async function serve(request, response) {
  const address = new URL(request.url, "http://localhost");
  const name = basename(address.pathname);
  let body = await readFile(join(plan.game, name)).catch(() => null);
  if (body && name === "index.html") {
    body = body.toString().replace('"args":[]', `"args":${address.searchParams.get("args")}`);
  }
  const type = TYPES[extname(name)] ?? "application/octet-stream";
  response.writeHead(body ? 200 : 404, { "Content-Type": type, ...(plan.isolated ? ISOLATION : {}) });
  response.end(body);
}

// The test is judged by these words in its log, as a run of Godot is.
function label(message) {
  const text = message.text();
  const isFault = ["error", "warning"].includes(message.type()) && text !== "";
  const isLabelled = /^(\s|[A-Z ]*(ERROR|WARNING))/.test(text);
  return isFault && !isLabelled ? `ERROR: the console says: ${text}` : text;
}

async function visit(context, port, { args, closing }) {
  const page = await context.newPage();
  const pictures = [];
  let isOver = false;
  const over = new Promise((end) => {
    const hear = (line, isLast) => {
      // This export template aborts in quit(), also without Impact, so nothing after the closing line counts.
      if (isOver) return;
      console.log(line);
      if (plan.pictures && line.startsWith("ok ")) {
        pictures.push(page.screenshot({ path: join(plan.pictures, `${line.slice(3).replace(/ \(.*/, "")}.png`), timeout: 0 }));
      }
      isOver = isLast;
      if (isOver) end(line);
    };
    page.on("console", (message) => hear(label(message), new RegExp(`${closing}|TESTS FAILED`).test(message.text())));
    page.on("pageerror", (error) => hear(`ERROR: the page threw ${error.stack ?? error}`, true));
    page.on("crash", () => hear("ERROR: the page crashed", true));
  });
  await page.goto(`http://127.0.0.1:${port}/index.html?args=${encodeURIComponent(JSON.stringify(args))}`);
  const last = await over;
  await Promise.all(pictures);
  await page.close();
  if (!last.includes(closing)) throw new Error(`the visit ended without "${closing}"`);
}

const server = createServer(serve);
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
const browser = await chromium.launch({ executablePath: plan.chromium, args: FLAGS });
try {
  const reducedMotion = plan.reducedMotion ? "reduce" : "no-preference";
  const context = await browser.newContext({ viewport: plan.size, reducedMotion });
  for (const one of plan.visits) {
    await visit(context, server.address().port, one);
  }
  console.log("VISITS DONE");
} finally {
  await browser.close();
  server.close();
}
