import { expect, test } from "vitest";
import { pictureKeyOf } from "~/features/redirects/old-pictures.server";
import { textOf } from "./post-text.server";
import { readPost } from "./read-post.server";
import { plainTextOf } from "./text.server";

const HOME = "https://eski.example/";
const UPLOADS = `${HOME}wp-content/uploads/`;
const SITE = {
  home: HOME,
  hosts: new Set(["eski.example"]),
  uploads: new Set([pictureKeyOf(`${UPLOADS}a.png`)]),
  attachments: new Map([
    ["5", `${UPLOADS}a.png`],
    ["6", `${UPLOADS}b.png`],
  ]),
  blocks: new Map([["9", "<!-- wp:paragraph --><p>Ortak</p><!-- /wp:paragraph -->"]]),
};
const [A, B] = SITE.attachments.values();

const read = (html, fields = {}, more = {}) =>
  textOf(
    {
      title: "Nar",
      excerpt: "",
      picture: "",
      link: `${HOME}nar/`,
      html,
      fields: Object.entries(fields),
      ...more,
    },
    SITE,
  );
const packed = (html) => btoa(encodeURIComponent(html));
const block = (text) => `<!-- wp:paragraph -->\n<p>${text}</p>\n<!-- /wp:paragraph -->`;

test.each([
  ["5000\n\n<!--more-->\n\n20 çizgi", "5000\n\n20 çizgi"],
  ["5000<!--more Oku-->20<!--nextpage-->3", "5000\n\n20\n\n3"],
  ["Cümle<!--more-->sürer", "Cümle sürer"],
  ["10\n\n<!-- [eski_kod] -->\n\n15", "10\n\n15"],
  [`10\n\n15\n\n${block("Bir\nsatır")}\n\nSon\nsöz`, "10\n\n15\n\nBir satır\n\nSon\nsöz"],
  ['1<!-- wp:block {"ref":9} /-->2', "1\n\nOrtak\n\n2"],
  ['[sira][sutun en="1/2"]Bahis 1[/sutun][sutun]20 çizgi[/sutun][/sira]', "Bahis 1\n\n20 çizgi"],
  ["Bahis 1[kutu]20[/kutu]5 tur", "Bahis 1 20 5 tur"],
  ["[ilk]R[/ilk]TP çok [vurgu]önemli[/vurgu]dir.", "RTP çok önemlidir."],
  ['1[vc_empty_space height="9px"]2', "1 2"],
  ["Bir [wild], [free-spin] ve [RTP = 96]", "Bir \\[wild\\], \\[free-spin\\] ve \\[RTP = 96\\]"],
  ["<ul><li>[wild]</li></ul><b>[scatter]</b> öder", "- \\[wild\\]\n\n**\\[scatter\\]** öder"],
  ["[[gallery]] yazın", "\\[gallery\\] yazın"],
  ['[x_heading title="Tablo" admin_label="Benim Başlığım"][/x_heading]', "## Tablo"],
  ['[acilir title="Soru?" open="no"]Yanıt[/acilir]', "**Soru?**\n\nYanıt"],
  [`[x_image src="${A}" alt="Tablo"][/x_image]`, `![Tablo](${A})`],
  ['[x_single_image image="5" img_size="300"][gallery ids="6"]', `![](${A})\n\n![](${B})`],
  [`[caption id="attachment_5"]<a href="${B}"><img src="${B}"></a> Alt[/caption]`, `![](${B})\n\nAlt`],
  [`<div style="background-image:url(${A})">Kapak</div>`, `![](${A})\n\nKapak`],
  ['[x_button button_url="https://a.example/" button_text="Oku"][/x_button]', "[Oku](https://a.example/)"],
  ['[x_btn title="Oku" link="url:https%3A%2F%2Fa.example%2F|target:_blank"]', "[Oku](https://a.example/)"],
  [`[dugme url="${HOME}b/"]Git[/dugme]`, "[Git](/b/)"],
  ['[x_video link="https://youtu.be/a"]', "[Videoyu izle](https://youtu.be/a)"],
  [`[ham]${packed("<p>Söz</p><script>a")}[/ham]Son`, "Söz\n\nSon"],
  [`[x_imageframe link="https://a.example/"]${A}[/x_imageframe]`, `[![](${A})](https://a.example/)`],
  ['[x_button link="manually,https://a.example/" title="İpucu"]Git[/x_button]', "[Git](https://a.example/)"],
  ['Bir [ipucu text="dönüş payı"]RTP[/ipucu] oranı', "Bir RTP (dönüş payı) oranı"],
  ['[alinti name="Ayşe"]Güzel[/alinti]', "Ayşe\n\nGüzel"],
  ["[wild] [scatter]", "\\[wild\\] \\[scatter\\]"],
  ['<a href="/git/" rel="sponsored nofollow">Ortak</a>', '[Ortak](/git/ "sponsored nofollow")'],
  [`<a href="${A}" rel="nofollow"><img src="${A}"></a>`, `![](${A})`],
  ["<h3><button aria-expanded>Soru?</button></h3><div hidden>Yanıt</div>", "### Soru?\n\nYanıt"],
  ["RTP <del>%95.</del><ins>Artık</ins>", "RTP ~~%95.~~Artık"],
  ['H<sub>2</sub>O<span class="screen-reader-text"> gizli</span>', "H₂O"],
  ["[kutu]Bonanza1000x[/kutu]", "Bonanza1000x"],
  ['<!-- wp:x/faq {"question":"Soru?","answerText":"Yanıt"} /-->', "**Soru?**\n\nYanıt"],
  ['<iframe src="https://oyun.example/nar"></iframe>[oyun code="vs20olympgate"]Söz', "Söz"],
  ['<!-- wp:acf/sss {"data":{"soru":"Ne?","_soru":"field_1","cevap":"Bu."}} /-->', "**Ne?**\n\nBu."],
  ["[s]5000[/s]2500, 10[sup]6[/sup]", "~~5000~~2500, 10^6"],
  ["[kod]<p>10<!-- [satir_sonu] -->20</p>[/kod]", "10 20"],
  [`<!-- wp:x/panel {"panelTitle":"Soru?"} -->\n${block("Yanıt")}<!-- /wp:x/panel -->`, "**Soru?**\n\nYanıt"],
  ['<!-- wp:x/panel {"title":"Soru?"} --><h3>Soru?</h3><!-- /wp:x/panel -->', "### Soru?"],
  [
    '<!-- wp:x/btn {"text":"Git","link":"https://a.example/","noFollow":true} /-->',
    '[Git](https://a.example/ "nofollow")',
  ],
  ['<a href="../b/"><b>Öteki</b></a> <img src="../wp-content/uploads/a.png">', `[**Öteki**](/b/) ![](${A})`],
  ["ek\u0010len\u0000di", "eklendi"],
])("%j becomes %j, and loses nothing", (html, article) =>
  expect(read(html)).toMatchObject({ article, losses: [], leftOnOldSite: [] }),
);

test.each([
  ...["hide", "members", "private", "x_restrict", "is_logged_in"].map((name) => [name, ""]),
  ["modul", 'disabled="on"'],
  ["modul", 'disable_element="yes"'],
  ["modul", 'disabled_on="on|on|on"'],
  ["modul", 'visibility="hidden"'],
  ["modul", 'hide_on_desktop="yes" hide_on_tablet="yes" hide_on_mobile="yes"'],
  ["modul", 'offset="x_hidden-lg x_hidden-md x_hidden-sm x_hidden-xs"'],
])("the inside of [%s %s] is named and not published", (name, attributes) => {
  const inside = `[${name}]Sır[/${name}] <img src="${A}"><iframe src="https://oyun.example/nar"></iframe>`;
  const html = `10\n[${name} ${attributes} title="Sır"]${inside}[/${name}]\n20`;
  const raw = { title: "", html, excerpt: html, date: "", link: "", picture: "", categories: [], fields: [] };
  const post = readPost({ ...raw, status: "publish" }, SITE);
  expect({ ...post, article: String(post.article) }).toMatchObject({
    article: "10\n\n20",
    description: "10\n20",
    frame: "",
    pictures: [],
    losses: [expect.stringContaining(`bölümler taşınmaz: [${name}].`)],
  });
});

test("a block that is switched off is named and not published", () =>
  expect(
    read(`<!-- wp:group {"hideBlock":true} -->${block("Sır")}<!-- /wp:group -->${block("Söz")}`),
  ).toMatchObject({
    article: "Söz",
    losses: [expect.stringContaining("bölümler taşınmaz: group.")],
  }));

test.each([
  ["modul", 'disabled="off" disabled_on="on|on|off"'],
  ["modul", 'hide_on_desktop="no" hide_on_tablet="yes" hide_on_mobile="yes"'],
  ["modul", 'hide_on_mobile="small-visibility,medium-visibility,large-visibility"'],
  ...["x_team_member", "not_logged_in", "hide_on_mobile", "show_hide"].map((name) => [name, ""]),
])("the inside of [%s %s] was seen, and is kept", (name, attributes) =>
  expect(read(`[${name} ${attributes}]Söz[/${name}]`)).toMatchObject({ article: "Söz", losses: [] }),
);

test("footnotes come along", () => {
  const html = `${block('5000<sup class="fn"><a href="#n">1</a></sup> kat')}<!-- wp:footnotes /-->${block("Son")}`;
  expect(read(html, { footnotes: '[{"content":"Yalnız <b>turda</b>.","id":"n"}]' })).toMatchObject({
    article: "5000^1 kat\n\n1. Yalnız **turda**.\n\nSon",
    losses: [],
  });
});

test.each([
  ['[form id="3" title="Form 1"]', {}, "kısa kodlar ve dosyalar taşınmaz: [form].", []],
  ["<!-- wp:latest-posts /-->", {}, "bloklar taşınmaz: latest-posts.", []],
  ['<!-- wp:block {"ref":8} /-->', {}, "bloklar taşınmaz: blok 8.", []],
  ['[gallery ids="5,77"]', {}, "resimler taşınmaz: resim 77.", ["resim 77"]],
  ["[gallery]", {}, "resimler taşınmaz: galeri resimleri.", ["galeri resimleri"]],
  [`<a href="${UPLOADS}k.pdf">İndir</a>`, {}, "dosyalar taşınmaz: k.pdf.", [`${UPLOADS}k.pdf`]],
  [`<video src="${UPLOADS}v.mp4"></video>`, {}, "dosyalar taşınmaz: v.mp4.", [`${UPLOADS}v.mp4`]],
  [`<a href="${B}"><img src="${A}"></a>`, {}, "dosyalar taşınmaz: b.png.", [B]],
  ['<iframe src="https://maps.google.com/?q=a"></iframe>', {}, "içerikler taşınmaz: maps.google.com.", []],
  ['<a href="/tag/rtp/">RTP</a>', {}, "bağlantılar taşınmaz: /tag/rtp/.", []],
  ["Seç <select><option>Elma</option></select>", {}, "sözcükler taşınmaz: Elma.", []],
  ["", { _thumbnail_id: "2" }, "Öne çıkan resmi dosyada yok, taşınmaz: resim 2.", ["resim 2"]],
  ["Söz", { _kurucu: '[{"editor":"<p>Söz sürer</p>"}]' }, "alanlardaki metin taşınmaz: _kurucu.", []],
  ["", { _kurucu: JSON.stringify([{ image: { url: A } }]) }, "resimler taşınmaz: a.png.", [A]],
  ["", { ust: `a:1:{s:3:"src";s:9:"${A}";}` }, "resimler taşınmaz: a.png.", [A]],
  ['[sekmeler s1="Kurallar"]Söz[/sekmeler]', {}, "sözcükler taşınmaz: Kurallar.", []],
  ['[sayac value="5000" speed="20"]En çok[/sayac]', {}, "sözcükler taşınmaz: 5000.", []],
  [
    `<!-- wp:x/row {"bgImg":"${A}"} --><div>Söz</div><!-- /wp:x/row -->`,
    {},
    "resimler taşınmaz: a.png.",
    [A],
  ],
  [`<div data-bg="${A}">Söz</div>`, {}, "resimler taşınmaz: a.png.", [A]],
  [`<img src="data:image/png;base64,${"A".repeat(900)}">`, {}, "resimler taşınmaz: metne gömülü resim.", []],
  ["", { kurucu: "[bolum][baslik]Kurallar[/baslik][/bolum]" }, "metin taşınmaz: kurucu.", []],
  ["", { kurucu: btoa('a:1:{s:4:"text";s:11:"<p>Uzun</p>";}') }, "metin taşınmaz: kurucu.", []],
  ["", { oynaklik: "Yüksek", duzen: "full-width" }, "metin taşınmaz: oynaklik.", []],
  ["", { galeri: 'a:2:{i:0;s:1:"5";i:1;s:1:"6";}' }, "resimler taşınmaz: a.png, b.png.", [A, B]],
  ['[kutu rtp="96.5" width="300" id="7"]Söz[/kutu]', {}, "sayılar taşınmaz: rtp 96.5.", []],
  ["5000 kat", { slot_rtp: "96,5", max_win: "5000", views: "12" }, "sayılar taşınmaz: slot_rtp 96,5.", []],
  ["", { ekran_image: "6" }, "resimler taşınmaz: b.png.", [B]],
])("%j with %j is said to lose something", (html, fields, loss, leftOnOldSite) =>
  expect(read(html, fields)).toMatchObject({ losses: [expect.stringContaining(loss)], leftOnOldSite }),
);

test("another size of a copied picture, and a field that says what the text says, are no loss", () => {
  const fields = {
    _kurucu: JSON.stringify([{ title: "Söz", image: { url: A }, title_color: "#fff" }, { url: B }]),
    rank_math_description: "Arama için bir tanım",
    _thumbnail_id: "6",
  };
  const html = `Söz <a href="${A}"><img src="${UPLOADS}a-300x200.png"></a>`;
  expect(read(html, fields, { picture: B })).toMatchObject({ losses: [], leftOnOldSite: [] });
});

test("an upload is copied from another host too, and another site's picture isn't", () => {
  const [own, other] = ["a-300x200", "c"].map((name) => `https://cdn.example/wp-content/uploads/${name}.png`);
  expect(read(`<img src="${own}"><img src="${other}">`).pictures).toEqual([own]);
});

test.each([
  ["_yoast_wpseo_meta-robots-noindex", "2", { isNoIndex: false }],
  ["_seopress_robots_index", "yes", { isNoIndex: true }],
  ["_aioseop_noindex", "on", { isNoIndex: true }],
  ["_aioseo_title", "#post_title Dene", { losses: [expect.stringContaining("_aioseo_title")] }],
  ["_yoast_wpseo_title", "Dene", { seoTitle: "Dene", losses: [] }],
])("the search setting %s = %s is kept or named", (name, value, expected) => {
  const empty = { title: "", html: "", excerpt: "", date: "", link: "", picture: "", categories: [] };
  expect(readPost({ ...empty, status: "publish", fields: [[name, value]] }, SITE)).toMatchObject(expected);
});

test("a picture after the cut of a long text is left on the old site", () =>
  expect(read(`${"söz ".repeat(16_000)}<img src="${A}">`)).toMatchObject({
    pictures: [],
    leftOnOldSite: [A],
  }));

test.each([
  ["Du\u0010yu&#8;ru\tbu", "Duyuru bu"],
  ["[sutun]1[/sutun][sutun]20[/sutun] [wild]", "1\n20\n[wild]"],
  ["<li>1</li><li>20<!--more-->3</li>", "1\n20\n3"],
])("the plain text of %j is %j", (html, text) => expect(plainTextOf(html)).toBe(text));
