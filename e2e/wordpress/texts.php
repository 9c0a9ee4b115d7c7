<?php
// More posts for fill.php: classic ones with "read more" tags, mixed ones, and shortcodes.
$packed = base64_encode(rawurlencode('<p>Paketli <b>söz</b> 7</p>'));
$texts = [
  'devami' => "En yüksek kazanç 5000\n\n<!--more-->\n\n20 çizgisi vardır.\n<!--more Oku-->\n10 tur sürer.",
  'sayfalar' => "İlk sayfa 1<!--nextpage-->2 ikinci sayfa\n\n<!-- yazarın notu -->\n\n3 son satır",
  'etiketler' => "<h2>Başlık 1</h2>\n2 satır\n3 satır\n<blockquote>4 alıntı</blockquote>\n<ul>\n<li>5 madde</li>\n<li>6 madde</li>\n</ul>\n<table><tr><td>7</td><td>8</td></tr></table>\n<dl><dt>9</dt><dd>10</dd></dl>",
  'karisik' => "Klasik 10\n\n15 klasik\n\n<!-- wp:paragraph -->\n<p>Blok\nparagrafı 1</p>\n<!-- /wp:paragraph -->\n\n2 arada\n\n<!-- wp:more -->\n<!--more-->\n<!-- /wp:more -->\n\n<!-- wp:shortcode -->\n[toggle title=\"Soru 3\"]4 yanıt[/toggle]\n<!-- /wp:shortcode -->",
  'sutunlar' => "[row][column width=\"1/2\"][text]En düşük bahis 1[/text][/column][column][text]20 çizgi[/text][/column][/row][one_half]3[/one_half][one_half]4[/one_half]",
  'cumle' => "[dropcap]B[/dropcap]u oyunda [wild] simgesi [highlight]önemli[/highlight]dir.\n\n[divider]\n\nSon söz.",
  'kurucu' => "[row][big_heading text=\"Ödeme tablosu\"][single_image image=\"$table\"][call_out heading=\"Kurallar\" button_url=\"https://kaynak.example/\" button_text=\"Oku\"]Kısa özet[/call_out][raw_html]{$packed}[/raw_html][/row]",
];
foreach ($texts as $name => $text)
  post("/yazi/$name", [], ['post_title' => $name, 'post_content' => $text], ['pictures' => $name === 'kurucu' ? 1 : 0]);
