"""Reads the site from file://, as a person would."""

import json
import shutil

import built_site
from course.site.docs import style_sheet
from course.site.search_index import is_searched

# Each check returns what is wrong, in words.
LAYOUT = r"""async () => {
  const page = document.documentElement, faults = [], range = new Range();
  for (const fold of document.querySelectorAll(".contents details")) fold.open = true;
  for (const image of document.images) await image.decode().catch(() => faults.push(image.src));
  if (page.scrollWidth > page.clientWidth) faults.push("The page is too wide");

  // Every line is now as short as it can be, so whatever can wrap does.
  document.querySelector(".contents").style.width = "0";
  for (const code of document.querySelectorAll(".contents :is(code, pre.wraps)")) {
    const walker = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
      for (const { 0: option, index } of node.data.matchAll(/(?<!\S)\[?--?[a-z][\w+-]*/gi)) {
        range.setStart(node, index);
        range.setEnd(node, index + option.length);
        if (range.getClientRects().length > 1) faults.push(`${option} wraps`);
      }
    }
  }
  return faults;
}"""
# WCAG asks for a ratio of 4.5.
CONTRAST = r"""() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (colour) => {
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((byte) =>
      byte <= 10 ? byte / 3294 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const faults = new Set(), walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const holder = walker.currentNode.parentElement, layers = [];
    if (!walker.currentNode.data.trim() || !holder.checkVisibility()) continue;
    for (let e = holder; e; e = e.parentElement) layers.unshift(getComputedStyle(e));
    if (layers.some((layer) => layer.opacity === "0")) continue;
    const kind = `${holder.parentElement.className} > ${holder.tagName}.${holder.className}`;
    if (layers.some((layer) => layer.backgroundImage.includes("url"))) faults.add(`${kind}: image`);
    const ground = layers.map((layer) => luminance(layer.backgroundColor)).at(-1);
    const ink = luminance(layers.at(-1).color), ratio = Math.max(ink / ground, ground / ink);
    if (ratio < 4.5) faults.add(`${kind}: ${ratio.toFixed(1)}`);
  }
  return [...faults];
}"""


class Browsing(built_site.BrowserTest):
    maxDiff = None

    def faults(self, check, paths):
        """Shows each page's text in the open page, at a sixth of the cost of opening them all."""
        pages = {path.name: path.read_text("utf-8").partition("</nav>")[2] for path in paths}
        self.assertTrue(pages)
        return self.browser.evaluate(f"""(async () => {{
            const faults = [], holder = document.createElement("template");
            for (const [name, html] of Object.entries({json.dumps(pages)})) {{
                holder.innerHTML = html;
                const text = holder.content.getElementById("doc-content");
                document.getElementById("doc-content").replaceWith(text);
                faults.push(...(await ({check})()).map((fault) => `${{name}}: ${{fault}}`));
            }}
            return faults;
        }})()""")

    def test_every_page_fits_a_phone_and_wraps_no_option(self):
        self.browser.emulate(width=360)
        self.browser.open(self.site / "index.html")
        paths = [path for path in self.site.glob("*.html") if is_searched(path.name)]
        paths += self.site.glob("source-*-check-hpp.html")
        self.assertEqual(self.faults(LAYOUT, paths), [])

    def test_a_phone_has_a_button_for_the_contents(self):
        self.browser.emulate(width=360)
        self.open_chapter("05")
        visible = "document.querySelector('[aria-current]').checkVisibility()"
        self.assertFalse(self.browser.evaluate(visible))
        self.browser.press("Tab", times=4)
        self.browser.press("Enter")
        self.assertTrue(self.browser.evaluate(visible))
        self.browser.press("Escape")
        self.assertFalse(self.browser.evaluate(visible))

    def test_text_is_legible_in_both_schemes_with_or_without_a_theme(self):
        plain = shutil.copytree(self.site, self.folder / "plain")
        (plain / "book.css").write_text(style_sheet(theme=None), encoding="utf-8")
        kinds = ("class*", "namespace*", "*_8*", "dir_*", "chapter-01-*", "source-*-check-hpp")
        paths = [path for kind in kinds for path in self.site.glob(f"{kind}.html")]
        colours = (
            "['backgroundColor', 'color'].map((name) => getComputedStyle(document.body)[name])"
        )
        for site in (self.site, plain):
            self.browser.open(site / "index.html")
            for scheme, wanted in (
                ("light", ["rgb(255, 255, 255)", "rgb(31, 35, 40)"]),
                ("dark", ["rgb(13, 17, 23)", "rgb(230, 237, 243)"]),
            ):
                with self.subTest(site.name, scheme=scheme):
                    self.browser.emulate(scheme=scheme)
                    self.assertEqual(self.browser.evaluate(colours), wanted)
                    self.assertEqual(self.faults(CONTRAST, paths), [])


if __name__ == "__main__":
    built_site.main(needs_browser=True)
