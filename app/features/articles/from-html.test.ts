import { expect, test } from "vitest";
import { hasFormatting, markdownOf } from "./from-html";
import { withLineBreaks } from "./line-breaks";
import { renderArticle } from "./markdown";

const span = (style, text) => `<span style="${style}">${text}</span>`;
const formula = (mathml, drawn) =>
  `<span><span><math><semantics><mrow>${mathml}</mrow><annotation>tex</annotation></semantics></math></span><span aria-hidden="true">${drawn}</span></span>`;

test.each([
  [
    `${span("text-decoration:line-through", 800)}400, 10${span("vertical-align:super", 6)}`,
    "~~800~~400, 10^6",
  ],
  [span("font-weight:700;font-style:italic", "Dikkat"), "**_Dikkat_**"],
  ["10<sup>-6</sup> 2<sup>n+1</sup> 10<sup>6</sup>5 Nar<sup>®</sup>", "10^\\-6 2^(n+1) 10^(6)5 Nar®"],
  [`10<sup style="vertical-align:baseline;position:relative;top:-0.5em">6</sup>`, "10^6"],
  [`10${span("position:relative;top:-4.0pt", 6)} 2${span("position:relative;top:-1px", 5)}`, "10^6 25"],
  [`1${span("margin:0px 8px", 2)}3${span("padding:0 0 0 .5em", 4)}5`, "1 2 3 45"],
  [`${span("padding:2px 6px;background:#eee", "Wild")}lar`, "Wildlar"],
  [
    '<img src="data:image/gif;base64,R0" data-original="/a.png"><img srcset="/b.png 1x, /c.png 2x">',
    "![](/a.png)![](/b.png)",
  ],
  ["<p>#</p><h2>Sıra #</h2>", "\\#\n\n## Sıra \\#"],
  ["<s><b><sup>6</sup>%</b></s>", "^~~**6%**~~"],
  ["H<sub>2</sub>O x<sub>i</sub> <sub>küçük yazı</sub>", "H₂O x\\_i küçük yazı"],
  [`<span>10</span>${span("display: block; height: 8px;", "")}<span>15</span>`, "10\n\n15"],
  [`${span("margin-right:8px", 10)}15 <div style="display:inline">tur</div>`, "10 15 tur"],
  [
    '<p role="heading" aria-level="1"><span>Kurallar</span><span>&nbsp;</span></p><p>Söz</p>',
    "# Kurallar\n\nSöz",
  ],
  [`Yol ${formula("<mn>729</mn>", "729")} olur.`, "Yol 729 olur."],
  [
    formula("<msup><mn>3</mn><mn>5</mn></msup><mo>=</mo><mfrac><mn>486</mn><mn>2</mn></mfrac>", "35=2486"),
    "3^5\\=486/2",
  ],
  [
    `<span>${span("display:none", "<math><mn>7</mn></math>")}<img aria-hidden="true" src="/7.svg"></span>`,
    "7",
  ],
  [`a${span("position:absolute;clip:rect(1px, 1px, 1px, 1px)", "b")}<i class="sr-only">c</i>`, "a"],
  [
    `<p><a style="mso-comment-reference:A_1">Söz</a><span class=MsoCommentReference><a href="#_msocom_1">[A1]</a></span>.</p>
    <div style='mso-element:comment-list'><hr><p>Denetleyin.</p></div>`,
    "Söz.",
  ],
  [
    "<style>@media print { p { display: none } } .a { display: none } .a.b { display: block }</style><p class=a>1<p class='a b'>2",
    "2",
  ],
  [
    '<h3><button aria-expanded="false">Soru?</button></h3><div hidden><p>Yanıt.</p></div>',
    "### Soru?\n\nYanıt.",
  ],
  [
    '<p><a aria-controls="y">Soru?</a></p><p hidden>Gizli</p><p id="y" style="display:none">Yanıt.</p>',
    "Soru?\n\nYanıt.",
  ],
  ["<details><summary>Soru?</summary>Yanıt.</details>", "Soru?\n\nYanıt."],
  ["<table><tr><td><h2>a</h2><td>b</table>", "| a | b |\n| --- | --- |"],
  ['<a href="/a" rel="noopener NOFOLLOW sponsored" title="b">c</a>', '[c](/a "sponsored nofollow")'],
  ['<a href="/a" rel="noopener"><img src="/b.png" alt="c" title="d"></a>', "[![c](/b.png)](/a)"],
  ['a\u0010b&#1;\0c\vd <img src="/e.png" alt="f&#2;">', "abc d ![f](/e.png)"],
])("%j has the words that a browser shows", (html, markdown) => expect(markdownOf(html)).toBe(markdown));

test("struck text right before a word shows no tildes", () =>
  expect(renderArticle(markdownOf("<del>%90.</del><ins>Artık</ins>"))).toBe("<p><s>%90.</s>Artık</p>\n"));

test.each(["<s>a</s>", span("vertical-align:super", 6), span("display:block", "")])(
  "%s is formatting",
  (html) => expect(hasFormatting(html)).toBe(true),
);

test.each([
  ["5000\n\n<!--more-->\n\n20 çizgi", "5000\n\n20 çizgi"],
  ["a\r\n<!-- b > c\n -->d<!--nextpage-->e", "a\nd\n\ne"],
  ["a<br>\nb<br />\n\nc", "a\nb\n\nc"],
  ['<ul>\n<li>a\nb</li>\n</ul>\n<a title="c > d"\nhref="/e">f</a>', "- a\n  b\n\n[f](/e)"],
  ["<pre>a\nb</pre><script>if (a<b)\nc</script>", "a\nb"],
  [
    "10\n\n15\n<!-- wp:group --><!-- wp:spacer /--><!-- wp:paragraph -->\n<p>a\nb</p>\n<!-- /wp:paragraph --><!-- /wp:group -->\nc\nd",
    "10\n\n15\n\na b\n\nc\nd",
  ],
  ["1<!-- wp:html -->2<!-- /wp:html -->3", "1\n\n2\n\n3"],
])("typed HTML %j keeps its lines", (html, markdown) =>
  expect(markdownOf(withLineBreaks(html))).toBe(markdown),
);
