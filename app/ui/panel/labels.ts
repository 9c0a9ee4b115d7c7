export const PANEL_LABELS = {
  actions: "İşlemler",
  edit: "Düzenle",
  delete: "Sil",
  cancel: "İptal",
  close: "Kapat",
  search: "Ara",
  filter: "Filtre",
  start: "Başlat",
  deleteNote: "Silme geri alınamaz. Geçmiş günlerin raporları değişmez.",
};
