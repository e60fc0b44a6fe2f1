"""The report as one HTML page. Its formulas are MathML, so it needs no script, font or network."""

import html

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

STYLE = """
body { max-width: 50rem; margin: 2rem auto; padding: 0 1rem; color: #111; background: #fff;
  font: 1.12rem/1.55 Cambria, "STIX Two Text", STIX, "Times New Roman", serif; }
h1 { font-size: 1.8em; line-height: 1.2; }
h2 { margin-top: 2em; border-bottom: 1px solid #999; }
h3 { margin-top: 1.8em; }
h2, h3, p:has(+ ul), p:has(+ table), p:has(+ pre) { break-after: avoid; }
p:has(+ ul), p:has(+ pre) { margin-bottom: .2em; }
ul { margin: .3em 0; }
li { margin: .25em 0; }
li, tr { break-inside: avoid; }
code { font-size: .82em; overflow-wrap: anywhere; }
pre { margin-top: 0; font-size: .9em; white-space: pre-wrap; break-inside: avoid; }
math { font-size: 1.1em;
  font-family: "Latin Modern Math", "STIX Two Math", "Cambria Math", "STIX Math", math; }
mtd { text-align: left; }
table { border-collapse: collapse; margin: .8em 0; font-size: .88em; }
th, td { padding: .25em .6em; text-align: left; vertical-align: baseline; }
th { border-bottom: 1px solid #111; }
td { border-bottom: 1px solid #ddd; }
td:first-child:has(code) { width: 24%; }
td em { display: block; color: #555; font-size: .9em; }
@media screen { table { display: block; overflow-x: auto; } }
@media print { body { max-width: none; margin: 0; padding: 0; font-size: 10pt; } }
@page { margin: 18mm; @bottom-center { content: counter(page); } }
"""


def page(title: str, markdown: str) -> str:
    reader = MarkdownIt("commonmark", {"html": False}).enable("table")
    reader.use(dollarmath_plugin, renderer=lambda latex, options: convert(latex))
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{html.escape(title)}</title>\n<style>{STYLE}</style>\n</head>\n"
        f"<body>\n{reader.render(markdown)}</body>\n</html>\n"
    )
