"""The element's script and `runhere embed` read a code block alike."""

from runhere.course.snippets.blocks import SELECTORS
from runhere.embed.blocks import block_classes, block_text, blocks_in, find_block
from runhere.embed.page import parse
from runhere.embed.source import HtmlSource
from support.shapes import SHAPES, TEXT

READ = """async ([address, selectors]) => {
  window.SELECTORS = selectors;
  const { blocksByElement, blockText, blockClasses } = await import(address);
  const block = blocksByElement(document).get(document.querySelector("run-here"));
  return [blockText(block), blockClasses(block)];
}"""


def test_each_generators_block_gives_the_same_text_and_classes(page, modules, course_page):
    for name, (html, language) in SHAPES.items():
        tree = parse(HtmlSource(html.encode()).markup)
        block = find_block(tree.find("run-here"), blocks_in(tree))
        page.goto(course_page(html))
        text, classes = page.evaluate(READ, [f"{modules}player/element/block.js", SELECTORS])
        assert (name, text, classes) == (name, block_text(block), block_classes(block))
        assert (name, text) == (name, TEXT)
        assert language in classes
