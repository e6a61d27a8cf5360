prefix: RE|RE|R|RG|AR|<??>
sectors: Bau|Maschinenbau|Immobilien|Bäckerei|Autohaus|Metallbau|Reisen|Gastronomie|Schreinerei|Pflegedienst|Verlag|Brauerei|Gartenbau|Optik
plain_names: ["{family} {trade}", "{trade} {family}", "{coined}", "{coined} {trade}", "{family}-{other}", "{family} & <{other}|Söhne|Partner>"]
units: {piece: Stk.|Stück|St., box: Karton|Ktn., pack: Pack|Pck., set: Satz, metre: m|lfm, area: m², roll: Rolle, bag: Sack, litre: l, kilo: kg, pair: Paar, hour: Std.|h, day: Tag, month: Monat, job: psch.|pausch.}
terms: "{days} Tage netto|{days} Tage|Binnen {days} Tagen|Netto {days} Tage"
methods: Überweisung|Banküberweisung|SEPA-Überweisung|Auf Rechnung
reasons: Verkauf|Warenverkauf|Endgültige Ausfuhr
keys:
  seller.name: Rechnungssteller|Lieferant|Absender|Von|Verkäufer
  buyer.name: Rechnungsempfänger|Kunde|Rechnung an|Rechnungsadresse|An|Empfänger|Auftraggeber
  contact: z. Hd.|Kontakt|z. H.
  phone: Tel.|Telefon|Fon|T|Zentrale
  email: E-Mail|Mail|E
  website: Web|Internet|Webseite
  vat_id: USt-IdNr.|USt-ID|UID|UID-Nr.|USt.-Id.|Umsatzsteuer-ID
  tax_id: Steuer-ID|Steuernummer
  company_id: Register|Registernr.|Registereintrag|Reg.-Nr.
  director: Geschäftsführung|Geschäftsleitung|Vertreten durch|GF
  eori: EORI|EORI-Nr.
  details.number: Rechnungsnr.|Rechnungsnummer|Rechnung Nr.|Nr.|Belegnummer|Beleg-Nr.|Nummer
  details.date: Datum|Rechnungsdatum|Belegdatum|Ausgestellt am|Erstellt am
  details.due_date: Fällig am|Zahlbar bis|Fälligkeit|Fällig|Zahlungstermin
  details.delivery_date: Lieferdatum|Leistungsdatum|Geliefert am|Lieferung
  details.order: Bestellnr.|Ihre Bestellung|Auftrag|Auftragsnr.|Ihr Zeichen|Lieferschein
  details.customer_id: Kundennr.|Kundennummer|Kd.-Nr.|Debitor|Kundenkonto
  details.agent: Bearbeitung|Kontakt|Bearbeitet von|Betreuung
  details.currency: Währung
  details.incoterms: Incoterms|Lieferbedingung
  details.carrier: Spediteur|Frachtführer|Versand mit
  details.waybill: Frachtbrief|Sendungsnr.
  details.packages: Packstücke|Kolli
  details.reason: Ausfuhrgrund|Grund der Ausfuhr
  items.number: Pos.|Nr.|Pos
  items.code: Art.-Nr.|Artikelnr.|Nummer|Code
  items.date: Datum
  items.description: Bezeichnung|Beschreibung|Leistung|Artikel|Text
  items.quantity: Menge|Anzahl|Anz.
  items.unit: Einheit|ME|Einh.
  items.unit_price: Einzelpreis|Preis|E-Preis|Preis netto|EP
  items.discount: Rabatt|Nachlass|Rab.
  items.tax_rate: USt.|MwSt.|Steuer
  items.total: Gesamt|Betrag|Gesamtpreis|Summe|Netto|G-Preis
  items.hs_code: HS-Code|Zolltarifnr.|Warennr.
  items.origin: Ursprung|Ursprungsland
  items.net_weight: Netto kg|Eigenmasse kg
  items.gross_weight: Brutto kg|Rohmasse kg
  totals.subtotal: Zwischensumme|Nettobetrag|Summe netto|Netto|Summe Positionen
  totals.discount: Rabatt|Nachlass|Abzgl. Rabatt
  totals.shipping: Versand|Fracht|Versandkosten|Lieferung
  totals.insurance: Versicherung
  totals.tax: "USt. {rate}|MwSt. {rate}|{rate} MwSt.|zzgl. {rate} USt.|Umsatzsteuer {rate}"
  totals.only_tax: MwSt.|Umsatzsteuer|Mehrwertsteuer
  totals.total: Gesamtbetrag|Rechnungsbetrag|Endbetrag|Gesamt|Gesamtsumme|Endsumme
  totals.paid: Anzahlung|Bereits bezahlt|Erhalten
  totals.due: Restbetrag|Zu zahlen|Offener Betrag|Zahlbetrag
  totals.net_weight: Nettogewicht|Gewicht netto
  totals.gross_weight: Bruttogewicht|Gewicht brutto
  bank: Bank|Kreditinstitut|Institut
  iban: IBAN
  bic: BIC|SWIFT-BIC|SWIFT
  payment.holder: Kontoinhaber|Empfänger|Inhaber
  payment.reference: Verwendungszweck|Referenz|Zahlungsreferenz
  payment.terms: Zahlungsziel|Konditionen|Zahlungsfrist
  payment.method: Zahlungsart|Zahlung|Zahlweise
  signature.name: Unterschrift|Buchhaltung|Für die Richtigkeit|Freigegeben
  fax: Fax|Telefax
  ship_to.name: Lieferadresse|Lieferanschrift|Lieferung an
  totals.tax_rate: Steuersatz|MwSt.-Satz
export_keys:
  seller.name: Ausführer|Versender|Exporteur|Verkäufer
  buyer.name: Empfänger|Einführer|Importeur|Käufer
phrases:
  title: Rechnung
  export_title: Handelsrechnung|Handelsrechnung|Exportrechnung
  summary: Übersicht|Zusammenfassung|Auf einen Blick
  items: Einzelaufstellung|Positionen|Ihre Rechnung im Detail
  payment: Bankverbindung|Zahlungsinformationen|Zahlungsdetails|Unsere Bankdaten
  intro: "<Vereinbarungsgemäß|Für Ihren Auftrag> <berechnen wir Ihnen|stellen wir Ihnen in Rechnung>:|Wir erlauben uns, folgende Positionen zu berechnen:"
  thanks: Vielen Dank für Ihren Auftrag.|Wir danken für Ihr Vertrauen.|Danke für die gute Zusammenarbeit.|Wir freuen uns auf Ihren nächsten Auftrag.
  note: Bitte geben Sie bei Zahlung die Rechnungsnummer an.|Es gelten unsere Allgemeinen Geschäftsbedingungen.|Beanstandungen bitte innerhalb von <7|8|14> Tagen.|Bei Rückfragen sind wir gern für Sie da.
  declaration: Wir <bestätigen|erklären>, dass <die Angaben in dieser Rechnung richtig und vollständig sind|diese Rechnung den tatsächlichen Preis und Ursprung der Waren ausweist>.
  scan: Scannen und zahlen|Zahlen mit Code
  page: "Seite {page} von {pages}|Seite {page}|{page}/{pages}"
  conditions_heading: Zahlungsbedingungen|Hinweise|Bedingungen
  conditions: "<Die Ware bleibt bis zur vollständigen Bezahlung unser Eigentum.|Es gelten unsere allgemeinen Geschäftsbedingungen.> <Bei Zahlungsverzug berechnen wir Zinsen und Mahnkosten.|Der Betrag ist ohne Abzug zum genannten Termin fällig.> <Mängel sind innerhalb von <5|8|14> Tagen schriftlich anzuzeigen.|Rücksendungen nur nach vorheriger Absprache.>< Gerichtsstand ist unser Firmensitz.|>"
  blank_key: Bemerkungen|Projekt|Versandart|Ihr Zeichen|Kommission
  placeholder: "[Text eingeben]|[Projekt]|-|________"
  questions: "Bei Fragen zu dieser Rechnung erreichen Sie uns telefonisch oder per E-Mail."
