import { decodeHTML, escapeText } from "entities";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hasFormatting, markdownOf } from "./from-html";
import { renderArticle, summaryOf } from "./markdown";

const render = (text) => renderArticle(text).replaceAll("\n", "");

test.each([
  ["bir\niki", "<p>bir<br>iki</p>"],
  ["Özellikler:\n• Wild\n•\tScatter", "<p>Özellikler:</p><ul><li>Wild</li><li>Scatter</li></ul>"],
  ["\tGirintili **söz**", "<p>Girintili <strong>söz</strong></p>"],
  ["3. makarada wild\n2021. yılında çıktı", "<p>3. makarada wild</p><p>2021. yılında çıktı</p>"],
  ["1. Aç\n2. Çevir", "<ol><li>Aç</li><li>Çevir</li></ol>"],
  ["1. Aç\n1. Çevir", "<p>1. Aç</p><p>1. Çevir</p>"],
  ["1. Aç\n\nSöz\n\n2. Çevir", "<p>1. Aç</p><p>Söz</p><p>2. Çevir</p>"],
  ["- a\n- b\nSöz\n+ 5 tur", "<ul><li>a</li><li>b</li></ul><p>Söz<br>+ 5 tur</p>"],
  [
    "**“Wild”**lar, **Kazanç:**5x, **5**000",
    "<p><strong>“Wild”</strong>lar, <strong>Kazanç:</strong>5x, <strong>5</strong>000</p>",
  ],
  ["*Nar*ın [eşi](nar-2)", '<p><em>Nar</em>ın <a href="nar-2">eşi</a></p>'],
  ["[Kaynak]: https://a.com/2021", "<p>[Kaynak]: https://a.com/2021</p>"],
  ["[a]\n\n[a]: /b", '<p><a href="/b">a</a></p>'],
  [
    "1. Aç\nOyunu açın.\n2. Seç\nBahsi seçin.\n3. Çevir\nBekleyin.",
    "<p>1. Aç</p><p>Oyunu açın.</p><p>2. Seç</p><p>Bahsi seçin.</p><p>3. Çevir</p><p>Bekleyin.</p>",
  ],
  ["1) Aç\nSöz\n2) Seç", "<ol><li><p>Aç<br>Söz</p></li><li><p>Seç</p></li></ol>"],
  [">100x\n- >5 tur", "<p>&gt;100x</p><ul><li>&gt;5 tur</li></ul>"],
  ["> Söz\n>\n> >100x", "<blockquote><p>Söz</p><p>&gt;100x</p></blockquote>"],
  ["```\n>100x ~~~\n```", "<pre><code>&gt;100x ~~~</code></pre>"],
  ["~~%95.~~Artık, RTP~~%94~~ ~5 ~6", "<p><s>%95.</s>Artık, RTP<s>%94</s> ~5 ~6</p>"],
  ["5\u00a0TL", "<p>5\u00a0TL</p>"],
  [
    '[a](https://a.com "sponsored nofollow") [b](/b "ugc") [c](/c "nofollow nedir")',
    '<p><a href="https://a.com" rel="sponsored nofollow noopener">a</a> <a href="/b" rel="ugc">b</a> <a href="/c" title="nofollow nedir">c</a></p>',
  ],
  ["007. ajan", "<p>007. ajan</p>"],
  ["6*5 ya da 7*7", "<p>6*5 ya da 7*7</p>"],
  ["(2+3)*5 ya da 4*(1+1), 2**3 ve 4**5", "<p>(2+3)*5 ya da 4*(1+1), 2**3 ve 4**5</p>"],
  [
    "*eğik* ve **kalın**dır, **96**,5",
    "<p><em>eğik</em> ve <strong>kalın</strong>dır, <strong>96</strong>,5</p>",
  ],
  ["[Not]: önemli\n\n[6](altı)", "<p>[Not]: önemli</p><p>[6](altı)</p>"],
  ["[site](www.ornek.com)", '<p><a href="https://www.ornek.com">site</a></p>'],
  ["~~~ Son ~~~\nsöz", "<p>~~~ Son ~~~<br>söz</p>"],
  ["<b onclick=a>x</b> [a](javascript:b)", "<p>&lt;b onclick=a&gt;x&lt;/b&gt; [a](javascript:b)</p>"],
  [
    "![](/uploads/0123456789abcdef-640x480.webp)",
    '<p><img src="/uploads/0123456789abcdef-640x480.webp" alt="" width="640" height="480" loading="lazy"></p>',
  ],
])("%j reads as it was typed", (text, html) => expect(render(text)).toBe(html));

test.each([
  "## Başlık",
  "- a\n  - b\n \n• c",
  "1. a\n2. b",
  "> Söz",
  "+ 5",
  "| a | b |\n| --- | --- | \n| 1 | 2 |",
  '**a** _b_ ~~c~~ [d](/e "ugc")',
])("a no-break space works as a space in %j", (text) =>
  expect(render(text.replaceAll(" ", "\u00a0"))).toBe(render(text)),
);

test("a table's cell takes a line break, and a row loses no cell", () =>
  expect(render("| a | b |\n|-|-|\n| 1<br>2 | 3 | 4 |\n| 5 \\| 6 | 7 |")).toContain(
    "<td>1<br>2</td><td>3 | 4</td></tr><tr><td>5 | 6</td><td>7</td>",
  ));

test("a summary is the first paragraph that has words", () =>
  expect(summaryOf("## Başlık\n\n![resim](/a.png)\n\n**RTP** bir\n[orandır](/a).\n\nSonra")).toBe(
    "RTP bir orandır.",
  ));

describe("HTML keeps its structure", () => {
  // Word's markup for an item, as it puts it on the clipboard.
  const inWord = (level, mark, text) =>
    `<p class=MsoListParagraphCxSpMiddle style='text-indent:-18.0pt;mso-list:\nl0 level${level} lfo1'><![if !supportLists]><span
    style='font-family:Symbol'><span style='mso-list:Ignore'>${mark}<span style='font:7.0pt "Times New Roman"'>&nbsp;&nbsp;
    </span></span></span><![endif]>${text}<o:p></o:p></p>\n\n`;
  const cell = (text, more = "") =>
    `<td ${more} valign=top>\n<p class=MsoNormal>${text}<o:p></o:p></p>\n</td>`;

  test("from Word", () => {
    const html = `<html xmlns:o="urn:schemas-microsoft-com:office:office"><head><meta name=ProgId content=Word.Document>
      <!--[if gte mso 9]><xml><o:AllowPNG/></xml><![endif]--><style><!-- p.MsoNormal {margin:0cm;} --></style></head>
      <body lang=TR><!--StartFragment--><h1><a name="_Toc1">RTP nedir?</a><o:p></o:p></h1>
      <p class=MsoNormal><b style='mso-bidi-font-weight:normal'>Kısaca </b>bir <a href="https://ornek.com/a_(b)">oran</a>.</p>
      <p class=MsoNormal><o:p>&nbsp;</o:p></p>
      ${inWord(1, "1.", "Aç")}${inWord(2, "o", "Bekle")}${inWord(2, "a)", "İzle")}${inWord(1, "2.", "Çevir")}
      <table class=MsoTableGrid><tr>${cell("<b>Oyun</b>")}${cell("RTP")}</tr>
      <tr>${cell("Nar", "rowspan=2")}${cell("96,5</p><p>94|1")}</tr><tr>${cell("95")}</tr></table>
      <p class=MsoNormal><img src="file:///C:/Temp/clip_image002.png"></p><!--EndFragment--></body></html>`;
    expect(markdownOf(html).split("\n\n")).toEqual([
      "# RTP nedir?",
      "**Kısaca** bir [oran](https://ornek.com/a_%28b%29).",
      "1. Aç\n   - Bekle\n   - a) İzle\n2. Çevir",
      "| **Oyun** | RTP |\n| --- | --- |\n| Nar | 96,5<br>94\\|1 |\n|  | 95 |",
    ]);
  });

  test("from Google Docs", () => {
    const span = (text, weight = 400) => `<span style="font-size:11pt;font-weight:${weight};">${text}</span>`;
    const item = (text) => `<li dir="ltr"><p dir="ltr" role="presentation">${span(text)}</p></li>`;
    const html = `<meta charset="utf-8"><b style="font-weight:normal;" id="docs-internal-guid-1"><h2>${span("Başlık")}</h2>
      <p>${span("Kalın", 700)}${span(" söz")}</p><ul>${item("Bir")}<ul>${item("İç")}</ul>${item("İki")}</ul></b>`;
    expect(markdownOf(html)).toBe("## Başlık\n\n**Kalın** söz\n\n- Bir\n   - İç\n- İki");
  });

  test("from a web page or a chatbot", () => {
    const html = `<h3><strong>Özet</strong></h3><ol start="4"><li><p><em>Dört</em></p></li><li>Beş<ul><li>iç</li></ul></li></ol>
      <script>alert(1)</script><button>Kopyala</button><a href="javascript:a">tıkla</a>
      <a href="https://ornek.com"><h2>Kart</h2><p>yazısı</p></a><p>a<br>b <img src="https://ornek.com/a b.png" alt="[x]"></p>`;
    expect(markdownOf(html).split("\n\n")).toEqual([
      "### **Özet**",
      "4. _Dört_\n5. Beş\n   - iç",
      "Kopyala tıkla",
      "## [Kart](https://ornek.com)",
      "[yazısı](https://ornek.com)",
      "a\nb ![\\[x\\]](https://ornek.com/a%20b.png)",
    ]);
  });

  test.each([
    ['Oyna!<a href="/a">Tıkla</a>', "Oyna\\![Tıkla](/a)"],
    ["10<sup>6</sup> <s>100</s>50", "10^6 ~~100~~50"],
    ["<b>Bonanza</b><b>1000</b>", "**Bonanza1000**"],
    ['a<br><br>b<span style="display:none">c</span> <img class="emoji" alt="🍭" src="/e.svg">', "a\n\nb 🍭"],
    ['<ol type="a"><li>x<li>y</ol><ol reversed><li>x<li>y</ol>', "- a) x\n- b) y\n\n2. x\n1. y"],
  ])("as in %s", (html, markdown) => expect(markdownOf(html)).toBe(markdown));

  test("but Markdown that was copied as plain text is left alone", () =>
    expect(hasFormatting("<meta charset='utf-8'><pre><span>## Başlık</span></pre>")).toBe(false));
});

describe("plain Turkish prose keeps every letter and digit", () => {
  const PIECES = [
    ..."ışık İĞNE Şeker çarpan makarada ve ya da RTP'si x _ * ** # ## - + > • ( ) [ ] [1] [Not]: | ~ ~~~ = === --- ! ? : ; , . … ’ \" / \\ & AT&T < <3 % ₺ ` ^".split(
      " ",
    ),
    ..."1 2 3 1. 2. 3. 1) 2) 01. 007. 2021. 96,5 5.000 6*5 7*7 2**3 5x 18+ %96 1/2 3-4 (2+3) 1_000".split(
      " ",
    ),
  ];
  const line = fc
    .array(fc.tuple(fc.constantFrom("", " ", " ", " ", "\t", "    "), fc.constantFrom(...PIECES)), {
      maxLength: 7,
    })
    .map((parts) => parts.flat().join(""));
  const prose = fc.array(line, { maxLength: 8 });
  const lettersOf = (text) => text.match(/[\p{L}\d]/gu)?.join("") ?? "";

  /** As a browser shows it, with the numbers that it gives to a list's items. */
  function read(html) {
    const counters = [];
    const shown = html.replace(/<(\/?)(\w+)([^>]*)>/g, (_, closing, tag, attributes) => {
      if (/^[ou]l$/.test(tag) && closing) counters.pop();
      else if (/^[ou]l$/.test(tag)) counters.push(tag === "ol" ? Number(/\d+/.exec(attributes) ?? 1) : NaN);
      const number = tag === "li" && !closing ? counters[counters.length - 1]++ : NaN;
      return Number.isNaN(number) ? "" : `${number}. `;
    });
    return decodeHTML(shown);
  }
  const check = (markdownFor) =>
    fc.assert(
      fc.property(prose, (lines) => {
        // "[a](/b)" is a link, and "[a]: /b" defines one.
        fc.pre(!/\](\(|:)\s*[<]?([/#?.]|[a-z]+:|[a-z][\w.]*[-/])/i.test(lines.join("\n")));
        expect(lettersOf(read(renderArticle(markdownFor(lines))))).toBe(lettersOf(lines.join("")));
      }),
      { seed: 2026, numRuns: Number(process.env.RUNS ?? 1500) },
    );
  const pasted = (open, close) => (lines) =>
    markdownOf(lines.map((text) => open + escapeText(text) + close).join(""));

  test("typed", () => check((lines) => lines.join("\n")));
  test("pasted as paragraphs", () => check(pasted("<p>", "</p>")));
  test("pasted as bold lines", () => check(pasted("<b>", "</b><br>")));
  test("pasted as a list", () => check(pasted("<ul><li>", "</li></ul>")));
});
