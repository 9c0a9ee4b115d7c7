export const OLD_ADDRESSES_LABEL = "Eski Adres";

export const OLD_ADDRESSES_HINT = "Her satıra bir tane: /sweet-bonanza-demo-oyna/";

/** History names only the addresses that came or went, since a page may have thousands. */
export const ADDRESS_CHANGE_LABELS = {
  addedAddresses: "Eklenen Eski Adres",
  removedAddresses: "Silinen Eski Adres",
};
