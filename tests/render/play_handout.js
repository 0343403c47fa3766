// Opens a page in Chromium, presses the given keys, and prints what its player shows after each. `@SELECTOR` clicks.
const { chromium } = require("playwright-core");

(async () => {
  const [browserPath, file, ...actions] = process.argv.slice(2);
  const browser = await chromium.launch({ executablePath: browserPath, args: ["--no-sandbox", "--disable-background-networking"] });
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  page.on("request", (request) => request.url().startsWith("file:") || console.log("LOADS", request.url()));
  page.on("console", (message) => console.log("COMPLAINS", message.text()));
  page.on("pageerror", (error) => console.log("COMPLAINS", error.message));
  await page.goto("file://" + file);
  for (const [position, action] of actions.entries()) {
    await (action.startsWith("@") ? page.click(action.slice(1)) : page.keyboard.press(action));
    const shown = await page.locator(".verdict:visible, .place, section:visible h2, section:visible .question code").allInnerTexts();
    console.log(shown.join(" | "));
    if (process.env.LOCKSCOPE_SCREENSHOTS) await page.screenshot({ path: `${process.env.LOCKSCOPE_SCREENSHOTS}/handout-${position}.png` });
  }
  await browser.close();
})();
