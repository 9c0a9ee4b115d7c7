<?php
// Shortcodes of the kinds that page builders and themes add, so that WordPress serves them as it would on a real site.
foreach (['row', 'column', 'text', 'one_half'] as $name)
  add_shortcode($name, fn($_, $content) => '<div>' . do_shortcode($content) . '</div>');
foreach (['highlight', 'dropcap'] as $name) add_shortcode($name, fn($_, $content) => "<span>$content</span>");
add_shortcode('toc', fn() => '');
add_shortcode('divider', fn() => '<hr>');
add_shortcode('big_heading', fn($given) => "<h2>{$given['text']}</h2>");
add_shortcode('single_image', fn($given) => wp_get_attachment_image($given['image']));
add_shortcode('toggle', fn($given, $content) => "<details><summary>{$given['title']}</summary>$content</details>");
add_shortcode('su_button', fn($given, $content) => "<a href=\"{$given['url']}\">$content</a>");
add_shortcode('call_out', fn($given, $content) =>
  "<h3>{$given['heading']}</h3><p>$content</p><a href=\"{$given['button_url']}\">{$given['button_text']}</a>");
add_shortcode('raw_html', fn($_, $content) => rawurldecode(base64_decode($content)));
