// Why an import refuses to frame an address.

/** Each ends a sentence that starts with the address. */
export const UNSAFE_BECAUSE = {
  betting: "bir bahis sitesinin bağlantısına benziyor",
  visit: "tek bir ziyaret için ya da süreli olarak verilmiş",
};
export type Unsafe = keyof typeof UNSAFE_BECAUSE;
