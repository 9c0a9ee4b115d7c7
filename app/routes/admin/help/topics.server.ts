// The texts of 'Yardım', in Markdown. They give no limit or figure, because each screen states its own.
import { GAMES_TITLE } from "~/features/games/admin/GamesTable";
import { CAN_SWITCH_OFF } from "~/features/jobs/job";
import { SCREENS, screenUrl, type ScreenName } from "~/lib/http/screens";
import { VERSION } from "~/lib/runtime/version.server";

const link = (name: ScreenName, label = SCREENS[name].title, dialog = "") =>
  `[${label}](${SCREENS[name].path}${dialog})`;

const ASK_FOR_RESET =
  "sunucuyu kuran kişiden `makara reset-password KULLANICI` komutunu, sizin kullanıcı adınızla çalıştırmasını isteyin";

export const RELEASE = `Kullandığınız sürüm: Makara ${VERSION}`;

export const INTRODUCTION =
  "Ayarlar yalnızca site sahibine açıktır. Site sahibi değilseniz oradaki adımları ondan isteyin.";

/** By their titles. A topic is shown to those who may open the screen that it is `about`. */
type Topics = Record<string, { about: ScreenName; text: string }>;

const JOBS: Topics = {
  "Eski Siteden Taşınmak": {
    about: "games",
    text: `
1. WordPress'te Araçlar → Dışa Aktar'ı açıp "Tüm içerik"i indirin.
2. Dosyayı ${link("games", "İçe Aktar", "/import")} ile seçin. Siz onaylamadan hiçbir şey değişmez.
3. Onaylayınca resimler eski siteden kopyalanır. **${CAN_SWITCH_OFF}** mesajını görmeden eski siteyi kapatmayın. Eksik resim kaldıysa ${link("games", GAMES_TITLE)} sayfasındaki **Resimleri Kopyala** ile yeniden deneyin.
4. Oyun olmayan sayfalarınızı ${link("pages")} bölümünde, eski adreslerin nereye gittiğini ${link("addresses")} sekmesinde bulursunuz.
5. En son alan adınızı yeni sunucuya yönlendirin.

Excel'deki bir oyun listesini de aynı yerden alabilirsiniz, ama o zaman resimler kopyalanmaz. Kapağı eski sitenizde duran oyunlara, o siteyi kapatmadan önce **Kapak Yükle** ile kapak verin.`,
  },

  "Oyun Eklemek": {
    about: "games",
    text: `
1. ${link("games", "Oyun Ekle", "/new")} penceresinde **Oyun Seç** ile katalogdan seçin; adı, kapağı ve adresi kendiliğinden dolar. Katalogda olmayan bir oyun için bunları siz yazın.
2. Açıklamayı yazın ya da **AI ile Oluştur** düğmesine basın. Bunun için ${link("ai")} ayarı gerekir.
3. Ana sayfanın üstünde dursun istiyorsanız **Favori** yapın. Favorilerin sırası ${link("popular")} sekmesindedir.
4. **Oyunu Ekle** düğmesine basın.

Bütün kataloğu ${link("games", "Toplu Oyun Ekle", "/bulk-add")} ekler. Yanlışlıkla sildiklerinizi ${link("trash", "çöp kutusundan")} geri alabilirsiniz.`,
  },

  "Yazı Yazmak": {
    about: "pages",
    text: `
1. ${link("pages", "Yazı Ekle", "/new")} ile başlığı ve yazıyı girin. Word'den yapıştırabilir, üstteki resim simgesiyle resim ekleyebilirsiniz.
2. **Önizle** ile ziyaretçilerin ne göreceğine bakıp kaydedin. Hazır değilse **Gizli** yapın.

Bir oyunun ya da ${link("categories", "kategorinin")} yazısı kendi düzenleme penceresinde, ana sayfanınki ${link("site", "Ayarlar")} içinde **Arama Motorları** başlığının altındadır.`,
  },

  "Reklam Satmak": {
    about: "campaigns",
    text: `
1. ${link("campaigns")} sayfasında **Satılabilecek Gösterim** bölümünü açıp o ay ne kadar yeriniz olduğuna bakın. Yeni bir sitede bu tablo, yeterince ziyaret sayılınca görünür.
2. ${link("campaigns", "Kampanya Ekle", "/new")} ile reklamvereni, tarihleri, alanları ve ücreti yazın.
3. Bir alanın tamamını ya da bir kısmını sattıysanız **Alan Payı** seçip payı, bir sayı sözü verdiyseniz **Gösterim Sayısı** seçip hedefi yazın. Söz vermediyseniz **Boş Kalan Yer** seçin. Sonra **Kampanyayı Ekle** düğmesine basın.
4. Açılan **Reklam Ekle** penceresinde reklamverenin resimlerini seçin; **Hedef URL** alanına onun sitesinin adresini yazın. **Yayında** yazıyorsa ziyaretçiler görüyordur; görmüyorlarsa nedeni orada yazar.
5. **Reklamveren Bağlantısı** düğmesine basıp bağlantıyı gönderin. Reklamveren kendi raporunu oradan izler; ücreti görmez.

Anlaşma uzarsa **Yenile** ile sonraki dönemi açın; reklamverenin bağlantısı aynı kalır.`,
  },

  "Sabah Sayılara Bakmak": {
    about: "reports",
    text: `
1. ${link("dashboard")} sayfasının üstündeki **Dikkat** listesini okuyun. Her satır, sorunun düzeltileceği yere götürür. Ertelenenler listenin altında durur. Liste yoksa her şey yolundadır.
2. Dünün sayıları aynı sayfadadır. Ziyaretçilerin nereden geldiğini ve ne aradığını ${link("reports")} sayfasında görebilirsiniz.
3. Oradaki **Sonuçsuz** sekmesine bakın. Aranan oyun katalogda varsa yanında **Katalogdan Ekle** çıkar. Sizde başka bir adla varsa **Takma Ad Yap** deyin.

${link("telegram")} bağlarsanız özet her sabah telefonunuza gelir.`,
  },

  "Ekibe Birini Eklemek": {
    about: "accounts",
    text: `
1. ${link("accounts", "Hesap Ekle", "/new")} penceresinde ona bir kullanıcı adı ve şifre verin.
2. **Yetki** alanında ne yapabileceğini seçin. Yalnızca oyun ve yazı girecekse **Yazar** yeter.
3. Kendi şifrenizi yazıp **Hesabı Ekle** düğmesine basın.
4. Panelin adresini, kullanıcı adını ve şifreyi ona iletin.

Giremiyorsa ${link("accounts")} sekmesinde hesabını düzenleyin. Şifresini unuttuysa **Yeni Şifre** verin. Telefonunu ve kurtarma kodlarını kaybettiyse **İki adımlı girişini kaldır** kutusunu işaretleyin. Çok fazla yanlış denediyse giriş sayfasında yazan süre kadar beklemesi gerekir.

Ekipten ayrılanın hesabını aynı sekmeden silin.`,
  },

  "Makara'yı Güncellemek": {
    about: "backup",
    text: `
1. Sunucuyu kiraladığınız firmanın panelinde sunucunun konsolunu (komut ekranını) açın ve **root** adıyla girin.
2. Şunu yazıp Enter'a basın: \`cd ~/makara && sh deploy/upgrade.sh\`
3. Ekranı kapatmadan bekleyin. Birkaç dakika sürer; siteniz yalnızca en sonda kısa bir süre durur.
4. Sonunda **is running** yazıyorsa güncelleme bitmiştir. Yeni sürümün numarası bu sayfanın başında görünür.

Bir adım başarısız olursa siteniz eski sürümle çalışmayı sürdürür. Ekrandaki son satırları sunucuyu kuran kişiye gönderin.

Önceki sürüme dönmek için şunu yazın: \`cd ~/makara && sh deploy/upgrade.sh --back\`

Dönerken sizden **evet** yazmanız istenirse site güncellemeden önceki haline dönecek demektir: o zamandan beri eklenenler, değişenler ve sayılanlar siteden kalkar. Vazgeçmek için yalnızca Enter'a basın.`,
  },
};

const EMERGENCIES: Topics = {
  "Bir Oyun Açılmıyor": {
    about: "games",
    text: `
1. [Bozuk olabilen oyunları](${screenUrl("games", { only: "broken" })}) açın. Oyun orada yoksa ${link("games", GAMES_TITLE)} sayfasında adıyla arayın.
2. Oyunu düzenleyip adresinin yanındaki **Dene** ile kendiniz deneyin.
3. Adres yanlışsa düzeltin. Sorun oyunun sağlayıcısındaysa oyunu **Geçici olarak kapalı** yapın: sayfası kalır, ziyaretçilere benzer oyunlar önerilir.
4. Oyun düzelince aynı yerden yeniden açın. **Dikkat** listesinde duruyorsa **Bildirimleri Sil** deyin.

Başka oyunlardan da kuşkulanıyorsanız ${link("games", "Adresleri Denetle", "/check")} hepsini dener.`,
  },

  "Telefonumu Kaybettim": {
    about: "account",
    text: `
Telefonda panel açık kaldıysa başka bir cihazdan girip ${link("account")} sayfasında **Diğerlerini Kapat** düğmesine basın. İki adımlı giriş kullanıyorsanız:

1. Girişte uygulamadaki kodun yerine kurtarma kodlarınızdan birini yazın.
2. ${link("account")} sayfasında iki adımlı girişi kapatın; bunun için bir kurtarma kodu daha gerekir. Kayıp telefondaki oturum da kapanır.
3. Yeni telefonunuzla yeniden açın ve yeni kurtarma kodlarını saklayın.

Kurtarma kodlarınız yoksa başka bir site sahibi ${link("accounts")} sekmesinden iki adımlı girişinizi kaldırabilir. Başka site sahibi yoksa ${ASK_FOR_RESET}.`,
  },

  "Şifrem Çalındı": {
    about: "account",
    text: `
1. ${link("account")} sayfasında şifrenizi değiştirin; diğer tüm oturumlarınız kapanır. Giremiyorsanız ${ASK_FOR_RESET}.
2. İki adımlı girişi açın.
3. ${link("accounts")} sekmesinde tanımadığınız bir hesap varsa silin. ${link("telegram")} sohbetinin ve ${link("backup", "uzak deponun")} hâlâ sizinki olduğuna bakın.
4. Nelerin değiştiğine ${link("history")} sayfasından bakın. Silinenleri ${link("trash", "çöp kutusundan")} geri alın; zarar büyükse ${link("backup", "bir yedeği geri yükleyin")}.`,
  },

  "Sunucu Çöktü": {
    about: "backup",
    text: `
O gün bu sayfa da açılmaz. Şimdiden ${link("backup")} sekmesinde bir uzak depo bağlayın: başka bir firmadan kiralanır ve yedekler her gün oraya gönderilir. İlk yedeğin depoya ulaştığını aynı sekmede görün. Deponun bilgilerini ve bu sayfanın bir çıktısını sunucunun dışında saklayın.

1. Sunucuyu, kiraladığınız firmanın panelinden yeniden başlatın. Makara kendiliğinden açılır.
2. Olmuyorsa yeni bir sunucu kiralayın ve alan adınızı ona yönlendirin.
3. Makara'yı oraya kurdurun ve kurulumun verdiği şifreyle girin.
4. **Yedekler** sekmesinde aynı depoyu bağlayın. Oyunlarına, yazılarına ve reklamlarına dokunmadığınız yeni site depoya yedek göndermez. **Önceki Kurulum** altındaki en yeni yedeğin zamanına ve oyun sayısına bakıp **Geri Yükle** düğmesine basın.
5. Eski şifrenizle, iki adımlı giriş açıksa uygulamanızdaki kodla da girin.
6. Yapay zekâ ve Telegram anahtarları yedeklere girmez; onları yeniden yazın.`,
  },
};

export const TOPICS = { "Nasıl Yapılır?": JOBS, "Acil Durumlar": EMERGENCIES };
