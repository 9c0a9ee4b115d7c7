export const OLD_ADDRESSES_LABEL = "Eski Adres";

export const OLD_ADDRESSES_HINT =
  "Eski sitenizdeki adresleri, her satıra bir tane: /sweet-bonanza-demo-oyna/ ya da /?p=123.";
