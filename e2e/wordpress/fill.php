<?php
// Installs WordPress in the working directory, fills it with a made-up Turkish site, and exports it.
// It writes export.xml, and in posts.json what each post should become and the addresses that it had.
define('WP_INSTALLING', true);
require 'wp-load.php';
foreach (['upgrade', 'export', 'image', 'taxonomy'] as $part) require_once "wp-admin/includes/$part.php";
add_filter('pre_http_request', fn() => new WP_Error('offline'));
add_filter('pre_wp_mail', '__return_true');

wp_install('Slot Durağı', 'yonetici', 'yonetici@example.com', true, '', wp_generate_password());
wp_set_current_user(1);
kses_remove_filters();
update_option('timezone_string', 'Europe/Istanbul');
$wp_rewrite->set_permalink_structure('/%postname%/');
create_initial_taxonomies();
register_slots();
flush_rewrite_rules(false);
foreach (get_posts(['post_type' => ['post', 'page'], 'post_status' => 'any']) as $sample) wp_delete_post($sample->ID, true);
wp_update_term(1, 'category', ['name' => 'Genel', 'slug' => 'genel']);

function picture($name) {
  $file = wp_upload_bits($name, null, file_get_contents('picture.png'))['file'];
  $id = wp_insert_attachment(['post_mime_type' => 'image/png', 'post_title' => $name], $file);
  wp_update_attachment_metadata($id, wp_generate_attachment_metadata($id, $file));
  return $id;
}
function demo($symbol) {
  return "https://demogamesfree.pragmaticplay.net/gs2c/openGame.do?lang=tr&amp;cur=TRY&amp;gameSymbol=$symbol";
}

$posts = [];
/** `$becomes` is the path of its new page, and `$says` what a visitor must be able to read there. */
function post($becomes, $says, $fields, $more = []) {
  global $posts;
  $id = wp_insert_post(wp_slash($fields + ['post_status' => 'publish', 'post_date' => sprintf('2024-03-%02d 10:00:00', count($posts) + 1)]), true);
  $addresses = [get_permalink($id), home_url("/?p=$id")];
  if (isset($more['renamed'])) {
    wp_update_post(['ID' => $id, 'post_name' => $more['renamed']]);
    $addresses[] = get_permalink($id);
  }
  if (isset($more['terms'])) wp_set_object_terms($id, $more['terms'], 'slot_category');
  $isHidden = get_post_status($id) !== 'publish' || isset($fields['post_password']);
  $posts[] = compact('becomes', 'says', 'addresses', 'isHidden') + ['pictures' => $more['pictures'] ?? 0, 'cover' => isset($fields['meta_input']['_thumbnail_id'])];
  return $id;
}

$slots = wp_create_category('Slotlar');
$candy = wp_create_category('Şeker Slotları', $slots);
$new = wp_create_category('Yeni Çıkanlar');
$guides = wp_create_category('Rehberler');
[$cover, $table, $first, $second] = array_map('picture', ['şeker-kapak.png', 'odeme-tablosu.png', 'ekran-1.png', 'ekran-2.png']);
$tableUrl = wp_get_attachment_url($table);

$rtp = post('/yazi/rtp-nedir', ['RTP uzun vadede dönen paydır.', '3. makarada 6*5 gibi', '96,5', 'Videoyu izle'], [
  'post_title' => 'RTP Nedir?', 'post_category' => [$guides], 'post_excerpt' => 'Kısaca RTP.',
  'post_content' => '<!-- wp:paragraph --><p>RTP <strong>uzun vadede</strong> dönen paydır.</p><!-- /wp:paragraph -->
<!-- wp:paragraph --><p>3. makarada 6*5 gibi</p><!-- /wp:paragraph -->
<!-- wp:table --><figure class="wp-block-table"><table><tbody><tr><td>Oyun</td><td>RTP</td></tr><tr><td>Nar</td><td>96,5</td></tr></tbody></table></figure><!-- /wp:table -->
<!-- wp:html --><iframe src="https://www.youtube.com/embed/abc123"></iframe><script>alert("betik")</script><!-- /wp:html -->
<!-- wp:image {"id":' . $table . '} --><figure class="wp-block-image"><img src="' . $tableUrl . '" alt="Tablo"/></figure><!-- /wp:image -->',
], ['pictures' => 1]);

post('/game/sweet-bonanza', ['Şekerler düşer.', 'İkinci paragraf RTP yazısına gider.', 'Ödeme tablosu', 'Tatlı bir oyun'], [
  'post_title' => 'Sweet Bonanza Demo Oyna', 'post_category' => [$candy, $new], 'post_excerpt' => 'Tatlı bir oyun',
  'post_content' => '<iframe src="' . demo('vs20fruitsw') . '" width="100%"></iframe>
[toc]

Şekerler düşer.

İkinci paragraf <a href="' . get_permalink($rtp) . '">RTP yazısına</a> gider.

[caption id="attachment_' . $table . '" width="600"]<a href="' . $tableUrl . '">' . wp_get_attachment_image($table, 'medium') . '</a> Ödeme tablosu[/caption]

[gallery ids="' . "$first,$second" . '"]',
  'meta_input' => ['_thumbnail_id' => $cover, 'rank_math_title' => '%title% %sep% %sitename%', 'rank_math_description' => '%excerpt%, %96 RTP ile.'],
], ['renamed' => 'sweet-bonanza-oyna', 'pictures' => 3]);

post('/game/sweet-bonanza', [], [
  'post_title' => 'Tatlı Bonanza: Eski İnceleme', 'post_date' => '2023-01-01 10:00:00',
  'post_content' => '<iframe src="' . demo('vs20fruitsw') . '"></iframe> Eski söz.',
], ['pictures' => 3]);

post('/game/joker-s-jewels', ['Soytarı güler.'], [
  'post_title' => 'Jokers Jewels – Ücretsiz Demo',
  'post_content' => '<!-- wp:html --><iframe class="lazyload" src="about:blank" data-src="https://oyunlar.example/joker?dil=tr&#038;a=1"></iframe><!-- /wp:html -->
<!-- wp:paragraph --><p>Soytarı güler.</p><!-- /wp:paragraph -->',
  'meta_input' => ['_yoast_wpseo_title' => '%%title%% %%page%% %%sep%% %%sitename%%', '_yoast_wpseo_metadesc' => '%%primary_category%% içinde.'],
]);

post('/game/nar-bahcesi', ['Narlar olgunlaşır.', 'Hemen bak'], [
  'post_type' => 'slot', 'post_title' => 'Nar Bahçesi Demo Oyna',
  'post_content' => "Narlar olgunlaşır.\n\n[su_button url=\"https://example.com\"]Hemen bak[/su_button]",
  'meta_input' => ['_thumbnail_id' => $cover, 'oyun_iframe' => 'https://oyunlar.example/nar', '_oyun_iframe' => 'field_64a1', 'casino_url' => 'https://example.com/'],
], ['terms' => ['Meyve']]);

$frame = fn($name) => "<iframe src=\"https://oyunlar.example/$name\"></iframe> Gizli söz.";
post('/game/taslak-kaptan', ['Gizli söz.'], ['post_title' => 'Taslak Kaptan', 'post_status' => 'draft', 'post_content' => $frame('kaptan')]);
post('/game/ozel-ejder', ['Gizli söz.'], ['post_title' => 'Özel Ejder', 'post_status' => 'private', 'post_content' => $frame('ejder')]);
post('/game/yarinin-oyunu', ['Gizli söz.'], ['post_title' => 'Yarının Oyunu', 'post_date' => '2099-01-01 10:00:00', 'post_content' => $frame('yarin')]);
post('/yazi/sifreli-yazi', ['Gizli söz.'], ['post_title' => 'Şifreli Yazı', 'post_password' => 'parola', 'post_content' => 'Gizli söz.']);
wp_trash_post(wp_insert_post(['post_title' => 'Silinen Oyun', 'post_status' => 'publish', 'post_content' => $frame('silinen')]));

$about = post('/yazi/hakkimizda', ['Biz "küçük" bir ekibiz & çalışırız.'], [
  'post_type' => 'page', 'post_title' => 'Hakkımızda',
  'post_content' => 'Biz "küçük" bir ekibiz &amp; çalışırız. <iframe src="https://www.google.com/maps/embed?pb=1"></iframe>',
]);
post('/yazi/reklam-ver', ['Bize yazın.'], ['post_type' => 'page', 'post_parent' => $about, 'post_title' => 'Reklam Ver', 'post_content' => 'Bize yazın.']);
post('/iletisim', [], ['post_type' => 'page', 'post_title' => 'İletişim', 'post_name' => 'bize-ulasin', 'post_content' => '[contact-form-7 id="5"]']);

// These are only compared with the pages that WordPress serves, so the tests' export does without them.
if (getenv('WITH_TEXTS')) require 'texts.php';

$categories = [
  get_category_link($candy) => '/kategori/seker', home_url("/?cat=$new") => '/kategori/yeni-cikanlar',
  get_category_link($new) => '/kategori/yeni-cikanlar', get_category_link($guides) => '/yazilar',
  get_category_link(1) => '/', get_category_link($slots) => '/', get_term_link('Meyve', 'slot_category') => '/kategori/meyve',
];
file_put_contents('posts.json', json_encode(compact('posts', 'categories'), JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES));
ob_start();
export_wp();
file_put_contents('export.xml', ob_get_clean());
