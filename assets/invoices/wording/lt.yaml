prefix: <???>|<???>|SF|<??>
sectors: statyba|projektai|grupė|prekyba|kepykla|klinika|servisas|kelionės|ūkis|metalas|langai|namai|investicijos|gamyba
plain_names: ["{coined}", "{stem}os {trade}", "{coined} grupė"]
units: {piece: vnt.|vnt, box: dėž., pack: pak., set: kompl., metre: m, area: m², roll: rul., bag: maiš., litre: l, kilo: kg, pair: pora, hour: val., day: d., month: mėn., job: vnt.|kart.}
terms: "{days} d.|Per {days} d.|{days} k. d.|Per {days} k. d."
methods: Pavedimu|Banko pavedimu|Mokėjimo pavedimu|SEPA pervedimu
reasons: Pardavimas|Prekių pardavimas|Galutinis eksportas
keys:
  seller.name: Pardavėjas|Tiekėjas|Pardavėjo rekvizitai|Sąskaitą pateikė
  buyer.name: Pirkėjas|Klientas|Pirkėjo rekvizitai|Užsakovas|Mokėtojas|Gavėjas
  contact: Kontaktas|Atstovas|Kam
  phone: Tel.|Telefonas|Tel. Nr.
  email: El. paštas|El. p.|E. paštas
  website: Svetainė|Tinklalapis|Internete
  vat_id: PVM kodas|PVM mokėtojo kodas|PVM mok. kodas|PVM k.
  tax_id: Mokesčių kodas
  company_id: Įmonės kodas|Įm. kodas|Įm. k.|Kodas
  director: Vadovas|Atsakingas asmuo|Atstovauja
  eori: EORI|EORI kodas
  details.number: Serija ir Nr.|Sąskaitos Nr.|Nr.|Numeris|Dokumento Nr.
  details.date: Data|Sąskaitos data|Išrašymo data|Išrašyta|Dokumento data
  details.due_date: Apmokėti iki|Mokėti iki|Terminas|Sumokėti iki
  details.delivery_date: Pristatymo data|Pristatyta|Tiekimo data
  details.order: Užsakymo Nr.|Užsakymas|Sutarties Nr.|Jūsų užsakymas
  details.customer_id: Kliento Nr.|Kliento kodas|Mokėtojo kodas
  details.agent: Vadyba|Parengė|Aptarnavo|Kontaktas
  details.currency: Valiuta
  details.incoterms: Incoterms|Pristatymo sąlygos
  details.carrier: Vežėjas|Ekspeditorius
  details.waybill: Važtaraštis|Siuntos Nr.
  details.packages: Pakuotės|Vietų skaičius
  details.reason: Eksporto tikslas|Paskirtis
  items.number: Nr.|Eil. Nr.|Eil.
  items.code: Kodas|Prekės kodas|Artikulas
  items.date: Data
  items.description: Pavadinimas|Aprašymas|Prekė ar paslauga|Prekės, paslaugos
  items.quantity: Kiekis
  items.unit: Mato vnt.|Matas|Vnt.
  items.unit_price: Kaina|Kaina be PVM|Vieneto kaina|Vnt. kaina
  items.discount: Nuolaida|Nuol.
  items.tax_rate: PVM|PVM tarifas
  items.total: Suma|Suma be PVM|Iš viso|Vertė
  items.hs_code: SS kodas|HS kodas|Muitinės kodas
  items.origin: Kilmė|Kilmės šalis
  items.net_weight: Neto kg|Grynasis svoris, kg
  items.gross_weight: Bruto kg|Bendrasis svoris, kg
  totals.subtotal: Suma be PVM|Tarpinė suma|Viso be PVM|Suma
  totals.discount: Nuolaida|Suteikta nuolaida
  totals.shipping: Pristatymas|Transportas|Siuntimas
  totals.insurance: Draudimas
  totals.tax: "PVM {rate}|PVM ({rate})|PVM suma {rate}|{rate} PVM"
  totals.only_tax: PVM|PVM suma
  totals.total: Iš viso|Bendra suma|Suma su PVM|Galutinė suma|Viso su PVM
  totals.paid: Apmokėta|Avansas|Sumokėta
  totals.due: Mokėti|Liko mokėti|Mokėtina suma|Likutis
  totals.net_weight: Neto svoris|Grynasis svoris
  totals.gross_weight: Bruto svoris|Bendrasis svoris
  bank: Bankas|Kredito įstaiga
  iban: IBAN|A. s.|Sąskaita|Atsisk. sąskaita
  bic: SWIFT|BIC|SWIFT kodas
  payment.holder: Gavėjas|Lėšų gavėjas
  payment.reference: Paskirtis|Mokėjimo paskirtis|Nurodykite
  payment.terms: Atidėjimas|Mokėjimo terminas|Sąlygos
  payment.method: Mokėjimo būdas|Atsiskaitymas|Apmokėjimas
  signature.name: Sąskaitą išrašė|Išrašė|Parašas|Buhalterija
  fax: Faksas|Faks.
  ship_to.name: Pristatymo adresas|Pristatyti
  totals.tax_rate: PVM tarifas|Tarifas
export_keys:
  seller.name: Eksportuotojas|Siuntėjas|Pardavėjas
  buyer.name: Gavėjas|Importuotojas|Pirkėjas
  totals.total: Iš viso|Bendra suma|Bendra vertė
phrases:
  title: PVM sąskaita faktūra|PVM sąskaita faktūra|PVM sąskaita-faktūra
  export_title: Komercinė sąskaita|Komercinė sąskaita faktūra
  summary: Suvestinė|Sąskaitos suvestinė|Santrauka
  items: Detali informacija|Sąskaitos eilutės|Išklotinė
  payment: Banko rekvizitai|Mokėjimo informacija|Mokėjimo duomenys|Rekvizitai apmokėjimui
  intro: <Pagal Jūsų užsakymą|Kaip sutarta,> pateikiame sąskaitą apmokėjimui.
  thanks: Dėkojame, kad renkatės mus.|Ačiū už užsakymą.|Dėkojame už bendradarbiavimą.|Ačiū, kad atsiskaitote laiku.
  note: Mokėdami nurodykite sąskaitos numerį.|Pavėlavus sumokėti skaičiuojami 0,0<2|3|5> % delspinigiai už kiekvieną dieną.|Pretenzijos priimamos per <5|7> darbo dienas.|Kilus klausimų, susisiekite su mumis.
  declaration: <Patvirtiname|Pareiškiame>, kad <šioje sąskaitoje pateikti duomenys yra teisingi|šioje sąskaitoje nurodyta tikroji prekių kaina ir kilmė>.
  scan: Nuskaitykite ir mokėkite|Mokėjimo kodas
  page: "Lapas {page} iš {pages}|{page} psl.|{page}/{pages}"
  conditions_heading: Sąlygos|Apmokėjimo sąlygos|Pastabos
  conditions: "<Prekės lieka pardavėjo nuosavybe, kol už jas visiškai atsiskaitoma.|Taikomos bendrosios pardavimo sąlygos.> <Už kiekvieną pradelstą dieną skaičiuojami delspinigiai.|Sąskaitą prašome apmokėti iki nurodytos datos.> <Pretenzijos priimamos per <3|5|14> d.|Prekės grąžinamos tik iš anksto susitarus.>"
  blank_key: Pastabos|Projektas|Objektas|Komentarai
  placeholder: "[Įrašykite tekstą]|-|________"
  questions: "Kilus klausimų dėl sąskaitos, susisiekite su mumis."
