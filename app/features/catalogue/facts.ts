export const PAYS_LABELS = {
  lines: "Ödeme Çizgileri",
  ways: "Ödeme Yolları",
  megaways: "Megaways",
  cluster: "Kümeler",
  anywhere: "Ekranın Her Yerinde",
};

export type Pays = keyof typeof PAYS_LABELS;
