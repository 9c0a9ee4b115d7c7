export const PAYS_LABELS = {
  lines: "Ödeme çizgileri",
  ways: "Ödeme yolları",
  megaways: "Megaways",
  cluster: "Kümeler",
  anywhere: "Ekranın her yerinde",
};

export type Pays = keyof typeof PAYS_LABELS;
