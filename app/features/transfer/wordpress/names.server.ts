// Words in the name of a field, a shortcode or a block.

export const GAME_NAME = /iframe|embed|demo|game|oyun|slot/i;
export const LINK_NAME =
  /link|ba[gğ]lant|href|button|buton|btn|d[uü][gğ]me|cta(?![a-z])|extern|redirect|visit/i;
export const OTHER_NAME =
  /real|ger[cç]e|money|aff|casino|bahis|bonus|sponsor|banner|reklam|advert|(?<![a-z])ads?(?![a-z])|video|trailer|image|img|thumb|logo|resim|kapak|provider|review|source|canonical/i;
