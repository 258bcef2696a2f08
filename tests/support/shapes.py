"""One program in the shapes of HTML that generators give it, each with its element."""

from typing import NamedTuple

TEXT = '10 PRINT "a<b"\n\n  20 STOP\n'
ROWS = TEXT.replace("<", "&lt;").splitlines()
CODE = "\n".join(ROWS)
AFTER = "<p><run-here></run-here></p>"
UNSELECTABLE = 'style="white-space:pre;user-select:none"'


class Shape(NamedTuple):
    html: str
    language: str  # the class that names it, if the generator keeps one


def rows(template, between="", empty=""):
    filled = (template.format(row=row or empty, number=at) for at, row in enumerate(ROWS, 1))
    return between.join(filled)


SHAPES = {
    "kramdown": Shape(
        f'<pre><code class="language-basic">{CODE}\n</code></pre>\n<run-here></run-here>',
        "language-basic",
    ),
    "Jekyll with row numbers": Shape(
        '<figure class="highlight"><pre><code class="language-basic" data-lang="basic">'
        '<table class="rouge-table"><tbody><tr><td class="gutter gl"><pre class="lineno">1\n2\n3\n'
        f'</pre></td><td class="code"><pre>{CODE}\n</pre></td></tr></tbody></table></code></pre>'
        "</figure><run-here></run-here>",
        "language-basic",
    ),
    "mdBook, once its script has run": Shape(
        '<run-here>\n<pre><div class="buttons"><button title="Copy"></button></div>'
        f'<code class="language-basic hljs">{CODE}\n</code></pre>\n</run-here><pre>1 REM</pre>',
        "language-basic",
    ),
    "Astro": Shape(
        '<pre class="astro-code" data-language="plaintext"><code>'
        + rows('<span class="line"><span>{row}</span></span>', "\n")
        + f"</code></pre>{AFTER}",
        "plaintext",
    ),
    "Expressive Code": Shape(
        '<div class="expressive-code"><script type="module"></script><figure class="frame">'
        '<figcaption class="header">sum.bas</figcaption><pre data-language="basic"><code>'
        + rows(
            '<div class="ec-line"><div class="gutter"><div class="ln" aria-hidden="true">{number}'
            '</div></div><div class="code">{row}</div></div>',
            empty="\n",
        )
        + '</code></pre><div class="copy"><button data-code="a<b"><div></div></button></div>'
        f"</figure></div>{AFTER}",
        "basic",
    ),
    "Docusaurus": Shape(
        '<div class="language-basic theme-code-block"><div><pre class="prism-code"><code>'
        + rows('<div class="token-line"><span class="token plain">{row}<!-- --></span><br></div>')
        + "</code></pre><div><button>Copy</button></div></div></div><run-here></run-here>",
        "language-basic",
    ),
    "Hugo with a column of numbers": Shape(
        '<div class="highlight"><div><table><tr><td><pre><code>'
        + rows(f"<span {UNSELECTABLE}>{{number}}\n</span>")
        + '</code></pre></td><td><pre><code class="language-basic">'
        + rows('<span style="display:flex"><span>{row}\n</span></span>')
        + f"</code></pre></td></tr></table></div></div>{AFTER}",
        "language-basic",
    ),
    "Pygments, minified": Shape(
        '<div class="highlight-basic"><table class=highlighttable><tr><td class=linenos>'
        f"<pre>1\n2\n3</pre><td class=code><pre><span></span>{CODE}\n</pre></table></div>{AFTER}",
        "highlight-basic",
    ),
    "by hand, among blocks that a browser does not show": Shape(
        f"<pre>1 REM</pre><PRE class='a  a' class=b>\r\n \r\n{rows('{row}', chr(13))}&nbsp;</PRE>"
        "<template><pre>2 REM</pre></template><noscript><pre>3 REM</pre></noscript>"
        f"<textarea><pre>4 REM</pre></textarea><!-- <pre>5 REM</pre> -->{AFTER}",
        "a",
    ),
}
